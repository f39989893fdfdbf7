#include "walk/surface.hpp"

#include <atomic>

#include "support/parallel.hpp"
#include "voxel/solids.hpp"
#include "walk/erosion.hpp"
#include "walk/frames.hpp"
#include "walk/islands.hpp"
#include "walk/links.hpp"
#include "walk/preview.hpp"

namespace navbake::walk {
namespace {

/// A tile's border is as wide as the radius, and the work on a ledge grows with its square.
constexpr int kMostCellsInRadius = 64;
/// The share of a bake's time that exploring takes.
constexpr double kExploring = 0.7;

/// All the ground where the agent fits.
std::vector<Patch> explore(const scene::Scene& scene, const Settings& settings) {
    const Gait gait(settings.agent);
    const Crop crop(settings.bounds, gait);
    const Tiles tiles(scene, gait, crop);
    const LedgeEroder ledges(gait);
    std::atomic<std::size_t> done = 0;
    const auto face_count = [&](std::size_t tile) { return tiles.face_count(tile); };
    std::vector<TilePatches> found = parallel_map(tiles.size(), face_count, [&](std::size_t tile) {
        if (settings.progress) settings.progress(kExploring * double(done++) / double(tiles.size()));
        Field field(tiles, tile, gait);
        std::optional<TilePatches> plain = find_plain(field, crop, gait);
        if (plain && !has_volumes(field, scene, gait)) return std::move(*plain);
        rasterize(field, gait);
        apply_volumes(field, scene, gait);
        find_steps(field, gait);
        ledges.erode(field);
        erode_walls(field, gait);
        return find_patches(field, crop, gait);
    });
    return stitch(tiles, std::move(found), crop, gait);
}

/// Finds the setting to blame by easing one after another.
std::string why_no_ground(const scene::Scene& scene, Settings settings) {
    if (scene.triangles.empty()) return "the scene has no triangles; check --ignore and --collision";
    settings.progress = {};
    const auto has_ground = [&] { return !explore(scene, settings).empty(); };
    Settings eased = settings;

    settings.agent.height = settings.agent.cell_height;
    settings.agent.climb = 0;
    if (has_ground()) return "no floor has room above it for the agent; lower --height";
    settings.agent = eased.agent;
    settings.agent.radius = 0;
    if (has_ground()) return "no floor is wide enough for the agent; lower --radius";
    settings.agent.height = settings.agent.cell_height;
    settings.agent.climb = 0;
    if (has_ground()) return "no floor has room for the agent; lower --radius and --height";
    if (settings.bounds) {
        settings.bounds.reset();
        if (has_ground()) return "no floor lies within --bounds; widen them";
    }
    if (!scene.blocked_volumes.empty()) {
        scene::Scene unblocked = scene;
        unblocked.blocked_volumes.clear();
        if (!explore(unblocked, settings).empty()) return "every floor lies in a nav_block volume; shrink or remove it";
    }
    if (Tiles(scene, Gait(settings.agent), Crop({}, Gait(settings.agent))).size() > 0) {
        return "every floor is too small for the grid; lower --cell, or check --scale";
    }
    return "no triangle faces up within --slope; raise it, or check --up and the triangles' winding";
}

Mesh build_surface(const scene::Scene& scene, const Settings& settings, Warnings& warnings) {
    const Gait gait(settings.agent);
    std::vector<Patch> patches;
    std::vector<Triangle> solids;
    // Finding the solids takes one thread, which the tiles can spare.
    parallel_for(2, [&](std::size_t job) {
        if (job == 0) {
            patches = explore(scene, settings);
        } else if (!settings.hollow) {
            for (const std::uint32_t face : voxel::find_solids(scene.triangles))
                solids.push_back(scene.triangles[face]);
        }
    });
    if (patches.empty()) throw Error(Exit::nothing_navigable, "nothing is walkable: " + why_no_ground(scene, settings));

    const std::vector<bool> buried = find_buried(patches, solids, gait);
    const Ground ground = join_slabs(std::move(patches), buried);
    if (settings.show_stage) {
        settings.show_stage("voxels", preview_patches(ground, gait));
        settings.show_stage("slabs", preview_slabs(ground, gait));
    }
    Mesh mesh = build_mesh(ground, gait, warnings);
    if (mesh.facets.empty()) {
        throw Error(Exit::nothing_navigable,
                    "nothing is walkable: every floor lies inside a closed solid; set --hollow to keep such floors");
    }
    add_detail(mesh, ground, gait);
    return mesh;
}

}  // namespace

blob::Layer bake_surface(const scene::Scene& scene, const Settings& settings, Warnings& warnings) {
    if (settings.agent.radius > kMostCellsInRadius * settings.agent.cell) {
        throw Error(Exit::limit_passed,
                    "--radius is more than " + std::to_string(kMostCellsInRadius) + " cells; raise --cell");
    }
    const Gait gait(settings.agent);
    Mesh mesh = build_surface(scene, settings, warnings);
    const Finder finder(mesh, gait);
    mesh.joins = place_links(scene.links, finder, settings, warnings);
    for (const Join& jump : find_jumps(mesh, finder, scene, settings)) mesh.joins.push_back(jump);

    blob::Layer layer = to_frames(mesh, choose_islands(mesh, finder, settings, warnings), gait);
    layer.name = name_of(layer.kind = LayerKind::walk);
    layer.agent = settings.agent;
    for (const scene::Link& link : scene.links) layer.link_names.push_back(link.name);
    if (settings.progress) settings.progress(1);
    return layer;
}

}  // namespace navbake::walk
