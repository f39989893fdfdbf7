#include "walk/window.hpp"

#include "support/parallel.hpp"
#include "walk/detail/detail_mesh.hpp"
#include "walk/stages.hpp"

namespace navbake::walk {
namespace {

blob::Layer polygons_in(const scene::Scene& source, const Agent& agent, const Box& bounds) {
    const GridSettings grid(agent, bounds);
    const std::optional<scene::Scene> bridged = with_bridges(source, agent, grid);
    const scene::Scene& scene = bridged ? *bridged : source;

    Steps steps;
    std::vector<TileRegion> regions = bake_tiles(scene, Tiles(scene, grid), grid, steps);
    if (regions.empty()) return {};
    const RegionSet ground = merge_layer_regions(std::move(regions), {}, 0, grid);
    Warnings ignored;
    PolyMesh mesh = build_poly_mesh(build_contours(ground), ground, grid, steps, ignored);
    build_detail_mesh(mesh, ground, grid, steps);
    return quantize(mesh, std::vector<bool>(mesh.polys.size(), true), grid);
}

}  // namespace

blob::Layer bake_window(const scene::Scene& scene, const Agent& agent, const Box& bounds) {
    const SerialScope serial;
    blob::Layer layer = oversized_setting(agent) == nullptr ? polygons_in(scene, agent, bounds) : blob::Layer{};
    layer.name = name_of(layer.kind);
    layer.agent = agent;
    return layer;
}

}  // namespace navbake::walk
