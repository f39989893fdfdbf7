#include "walk/surface.hpp"

#include <fmt/format.h>

#include "geometry/elementary.hpp"
#include "support/nothing_navigable.hpp"
#include "support/parallel.hpp"
#include "voxel/solids.hpp"
#include "walk/cached_steps.hpp"
#include "walk/detail/detail_mesh.hpp"
#include "walk/links/links.hpp"
#include "walk/stages.hpp"

namespace navbake::walk {
namespace {

Tiles tiles_of(const scene::Scene& scene, const GridSettings& grid) {
    Tiles tiles(scene, grid);
    if (const std::optional<Vec3> floor = tiles.too_far()) {
        throw Error(
            Exit::limit_passed,
            fmt::format("the floor at {} reaches too far for the grid, which at this cell holds {:.3g} square km "
                        "within {:.5g} km of the origin; raise --cell, set --bounds, move it nearer, or check --scale",
                        to_string(*floor), kMostTiles * elementary::power(kTileSamples * grid.sample_size / 1000, 2),
                        kFarthestSample * grid.sample_size / 1000));
    }
    return tiles;
}

bool has_ground(const scene::Scene& scene, const GridSettings& grid) {
    Steps steps;
    return !bake_tiles(scene, tiles_of(scene, grid), grid, steps).empty();
}

/// Finds the setting that removed the last floor, by relaxing one after another.
std::string why_no_ground(const scene::Scene& scene, const Settings& settings) {
    if (scene.triangles.empty()) return "the scene has no triangles; check --ignore and --collision";
    Agent low = settings.agent;
    low.height = low.cell_height;
    low.climb = 0;
    Agent thin = settings.agent;
    thin.radius = 0;
    thin.ledge_margin = 0;
    Agent daring = settings.agent;
    daring.ledge_margin = 0;
    Agent tiny = low;
    tiny.radius = 0;
    tiny.ledge_margin = 0;

    const auto fits = [&](const Agent& agent) { return has_ground(scene, {agent, settings.bounds}); };
    if (fits(low)) return "no floor has room above it for the agent; lower --height";
    if (settings.agent.ledge_margin && fits(daring)) return "all floor is too near a ledge; lower --ledge-margin";
    if (fits(thin)) return "no floor is wide enough for the agent; lower --radius";
    if (fits(tiny)) return "no floor has room for the agent; lower --radius and --height";
    const GridSettings unbounded(tiny, std::nullopt);
    if (settings.bounds && has_ground(scene, unbounded)) return "no floor lies within --bounds; widen them";
    if (!scene.blocked_volumes.empty()) {
        scene::Scene unblocked = scene;
        unblocked.blocked_volumes.clear();
        if (has_ground(unblocked, unbounded)) return "every floor lies in a nav_block volume; shrink or remove it";
    }
    if (tiles_of(scene, unbounded).size() > 0)
        return "every floor is too small for the grid; lower --cell, or check --scale";
    return "no triangle faces up within --slope; raise it, or check --up and the triangles' winding";
}

void check_limits(const scene::Scene& scene, const Agent& agent) {
    if (const char* flag = oversized_setting(agent)) {
        throw Error(Exit::limit_passed,
                    std::string(flag) + " is more than " + std::to_string(kMostCellsInRadius) + " cells; raise --cell");
    }
    if (scene.links.size() > UINT16_MAX)
        throw Error(Exit::limit_passed, "a scene can have at most 65535 links; split it");
}

/// `source` is the scene's triangles without its bridges, which would make closed solids look open.
RegionSet build_regions(const scene::Scene& scene, std::span<const Triangle> source, const Tiles& tiles,
                        const Settings& settings, const GridSettings& grid, Steps& steps) {
    std::vector<TileRegion> regions;
    std::vector<Triangle> solids;
    // Finding the solids takes one thread, so it runs beside the tiles.
    parallel_for(2, [&](std::size_t job) {
        if (job == 0) {
            regions = bake_tiles(scene, tiles, grid, steps, settings.progress);
        } else if (!settings.hollow) {
            for (const std::uint32_t face : voxel::find_solids(source)) solids.push_back(source[face]);
        }
    });
    if (regions.empty()) throw NothingNavigable("nothing is walkable: " + why_no_ground(scene, settings));
    return merge_layer_regions(std::move(regions), solids, sure_to_be_dropped(scene, settings, grid), grid);
}

}  // namespace

blob::Layer bake_surface(const scene::Scene& source, const Settings& settings, Warnings& warnings) {
    check_limits(source, settings.agent);
    const GridSettings grid(settings.agent, settings.bounds);
    const std::optional<scene::Scene> bridged = with_bridges(source, settings.agent, grid);
    const scene::Scene& scene = bridged ? *bridged : source;

    const Tiles tiles = tiles_of(scene, grid);
    const std::unique_ptr<Steps> steps =
        settings.cache == nullptr ? std::make_unique<Steps>()
                                  : std::make_unique<CachedSteps>(*settings.cache, scene, tiles, settings.agent, grid);

    RegionSet ground = build_regions(scene, source.triangles, tiles, settings, grid, *steps);
    if (settings.show_stage) show_regions(ground, grid, settings.show_stage);
    std::vector<ContourSet> contours = build_contours(ground);
    PolyMesh mesh = build_poly_mesh(std::move(contours), ground, grid, *steps, warnings);
    if (mesh.polys.empty()) {
        throw NothingNavigable(
            "nothing is walkable: every floor lies inside a closed solid; set --hollow to keep such floors");
    }
    build_detail_mesh(mesh, ground, grid, *steps);
    ground = {};  // Frees the floor maps, which no later stage reads.
    add_links(mesh, scene, settings, warnings);
    const std::vector<bool> kept = filter_islands(mesh, PolyLocator(mesh, grid), settings, warnings);
    blob::Layer layer = quantize(mesh, kept, grid);

    layer.kind = LayerKind::walk;
    layer.name = name_of(layer.kind);
    layer.agent = settings.agent;
    layer.jumps = {.down = settings.jump_down, .across = settings.jump_across, .mantle = settings.mantle};
    for (const scene::Link& link : scene.links) layer.link_names.push_back(link.name);
    if (settings.progress) settings.progress(1);
    return layer;
}

}  // namespace navbake::walk
