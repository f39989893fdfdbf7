#include "walk/surface.hpp"

#include <atomic>

#include "support/parallel.hpp"
#include "voxel/solids.hpp"
#include "walk/detail/detail_mesh.hpp"
#include "walk/erode/erode.hpp"
#include "walk/heightfield/area_volumes.hpp"
#include "walk/heightfield/gaps.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// A tile's border is as wide as the radius, and the work on a ledge grows with its square.
constexpr int kMostCellsInRadius = 64;
/// The share of a bake's time that the tiles take.
constexpr double kTileShare = 0.7;

/// The stages that run tile by tile. Their result is all the ground where the agent fits.
std::vector<TileRegion> bake_tiles(const scene::Scene& scene, const GridSettings& grid, const Progress& progress = {}) {
    const Tiles tiles(scene, grid);
    const Discs discs(grid);
    const AreaMarker areas(scene);
    std::atomic<std::size_t> done = 0;
    const auto face_count = [&](std::size_t tile) { return tiles.face_count(tile); };
    std::vector<TileRegions> found = parallel_map(tiles.size(), face_count, [&](std::size_t tile) {
        if (progress) progress(kTileShare * double(done++) / double(tiles.size()));
        Heightfield field(tiles, tile, grid);
        std::optional<TileRegions> planar = build_planar_region(field, grid);
        if (planar && !has_blocked_volumes(field, scene, grid) && !areas.reaches(field, grid))
            return std::move(*planar);
        rasterize(field, grid);
        remove_blocked(field, scene, grid);
        areas.mark(field, grid);
        connect_spans(field, grid);
        erode_ledges(field, discs, grid);
        erode_walls(field, discs, grid);
        return build_tile_regions(field, grid);
    });
    return stitch(tiles, std::move(found), grid);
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

    const auto fits = [&](const Agent& agent) { return !bake_tiles(scene, {agent, settings.bounds}).empty(); };
    if (fits(low)) return "no floor has room above it for the agent; lower --height";
    if (settings.agent.ledge_margin && fits(daring)) return "all floor is too near a ledge; lower --ledge-margin";
    if (fits(thin)) return "no floor is wide enough for the agent; lower --radius";
    if (fits(tiny)) return "no floor has room for the agent; lower --radius and --height";
    const GridSettings unbounded(tiny, std::nullopt);
    if (settings.bounds && !bake_tiles(scene, unbounded).empty()) return "no floor lies within --bounds; widen them";
    if (!scene.blocked_volumes.empty()) {
        scene::Scene unblocked = scene;
        unblocked.blocked_volumes.clear();
        if (!bake_tiles(unblocked, unbounded).empty())
            return "every floor lies in a nav_block volume; shrink or remove it";
    }
    if (Tiles(scene, unbounded).size() > 0)
        return "every floor is too small for the grid; lower --cell, or check --scale";
    return "no triangle faces up within --slope; raise it, or check --up and the triangles' winding";
}

/// The scene with its gaps bridged. Nothing if the growth of the floors closes every gap that counts.
std::optional<scene::Scene> with_bridges(const scene::Scene& scene, const Agent& agent, const GridSettings& grid) {
    if (gap_of(agent) * grid.samples_per_metre <= 2 * grid.growth + tolerance::kNegligible) return {};
    scene::Scene bridged = scene;
    bridge_gaps(bridged, gap_of(agent), grid);
    return bridged;
}

void check_limits(const Agent& agent) {
    for (const auto& [flag, metres] :
         {std::pair("--radius", agent.radius), std::pair("--ledge-margin", ledge_margin_of(agent)),
          std::pair("--gap", agent.gap.value_or(0))}) {
        if (metres <= kMostCellsInRadius * agent.cell) continue;
        throw Error(Exit::limit_passed,
                    std::string(flag) + " is more than " + std::to_string(kMostCellsInRadius) + " cells; raise --cell");
    }
}

/// `source` is the scene's triangles without its bridges, which would make closed solids look open.
RegionSet build_regions(const scene::Scene& scene, std::span<const Triangle> source, const Settings& settings,
                        const GridSettings& grid) {
    std::vector<TileRegion> regions;
    std::vector<Triangle> solids;
    // Finding the solids takes one thread, so it runs beside the tiles.
    parallel_for(2, [&](std::size_t job) {
        if (job == 0) {
            regions = bake_tiles(scene, grid, settings.progress);
        } else if (!settings.hollow) {
            for (const std::uint32_t face : voxel::find_solids(source)) solids.push_back(source[face]);
        }
    });
    if (regions.empty()) throw Error(Exit::nothing_navigable, "nothing is walkable: " + why_no_ground(scene, settings));
    return merge_layer_regions(std::move(regions), solids, grid);
}

}  // namespace

blob::Layer bake_surface(const scene::Scene& source, const Settings& settings, Warnings& warnings) {
    check_limits(settings.agent);
    const GridSettings grid(settings.agent, settings.bounds);
    const std::optional<scene::Scene> bridged = with_bridges(source, settings.agent, grid);
    const scene::Scene& scene = bridged ? *bridged : source;

    RegionSet ground = build_regions(scene, source.triangles, settings, grid);
    if (settings.show_stage) show_regions(ground, grid, settings.show_stage);
    std::vector<ContourSet> contours = build_contours(ground, grid);
    PolyMesh mesh = build_poly_mesh(std::move(contours), ground, grid, warnings);
    build_detail_mesh(mesh, ground, grid);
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
