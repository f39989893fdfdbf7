#include "walk/stages.hpp"

#include <atomic>

#include "support/parallel.hpp"
#include "walk/erode/erode.hpp"
#include "walk/heightfield/area_volumes.hpp"
#include "walk/heightfield/gaps.hpp"

namespace navbake::walk {
namespace {

/// The share of a bake's time that the tiles take.
constexpr double kTileShare = 0.7;

/// Making the stamps takes a fifth of the time of a small window, so a thread keeps its latest.
std::shared_ptr<const Discs> discs_for(const GridSettings& grid) {
    thread_local std::pair<double, double> clearances;
    thread_local std::shared_ptr<const Discs> latest;
    const std::pair wanted{grid.body_clearance, grid.ledge_clearance};
    if (clearances != wanted) latest = std::make_shared<const Discs>(grid);
    clearances = wanted;
    return latest;
}

}  // namespace

const char* oversized_setting(const Agent& agent) {
    const double most = kMostCellsInRadius * agent.cell;
    if (agent.radius > most) return "--radius";
    if (ledge_margin_of(agent) > most) return "--ledge-margin";
    return agent.gap.value_or(0) > most ? "--gap" : nullptr;
}

std::optional<scene::Scene> with_bridges(const scene::Scene& scene, const Agent& agent, const GridSettings& grid) {
    if (gap_of(agent) * grid.samples_per_metre <= 2 * grid.growth + tolerance::kNegligible) return {};
    scene::Scene bridged = scene;
    bridge_gaps(bridged, gap_of(agent), grid);
    return bridged;
}

std::vector<TileRegion> bake_tiles(const scene::Scene& scene, const Tiles& tiles, const GridSettings& grid,
                                   Steps& steps, const Progress& progress) {
    const std::shared_ptr<const Discs> discs = discs_for(grid);
    const AreaMarker areas(scene);
    const auto bake_tile = [&](std::size_t tile) {
        Heightfield field(tiles, tile, grid);
        std::optional<TileRegions> planar = build_planar_region(field, grid);
        if (planar && !has_blocked_volumes(field, scene, grid) && !areas.reaches(field, grid))
            return std::move(*planar);
        rasterize(field, grid);
        remove_blocked(field, scene, grid);
        areas.mark(field, grid);
        connect_spans(field, grid);
        erode_ledges(field, *discs, grid);
        erode_walls(field, *discs, grid);
        return build_tile_regions(field, grid);
    };
    std::atomic<std::size_t> done = 0;
    const auto face_count = [&](std::size_t tile) { return tiles.triangles_in(tile).size(); };
    std::vector<TileRegions> found = parallel_map(tiles.size(), face_count, [&](std::size_t tile) {
        if (progress) progress(kTileShare * double(done++) / double(tiles.size()));
        return steps.tile(tiles, tile, [&] { return bake_tile(tile); });
    });
    return stitch(tiles, std::move(found), grid);
}

}  // namespace navbake::walk
