#include "inspect/view/payload.hpp"

#include "format/cell.hpp"

namespace navbake::inspect {
namespace {

void add_polygon(LayerMeshes& meshes, const Layer& layer, const Region& region) {
    const format::WalkPolygon floor(region);
    const Vec3 rise{0, layer.agent.height / 4, 0};
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        const RegionId beyond = floor.neighbour(layer, edge);
        for (const Segment& segment : trace_edge(floor, edge)) {
            meshes.outlines.add(segment, region.id());
            if (beyond < region.id()) meshes.portals.add(segment, region.id());
            if (beyond != kNoRegion) continue;
            for (const auto& [a, b] : walls_along(layer, region.id(), segment)) {
                meshes.walls.add({a, b, b + rise, a, b + rise, a + rise}, region.id());
            }
        }
    }
}

void add_cell(LayerMeshes& meshes, const Layer& layer, const Region& region) {
    for_each_face(layer, region, [&](const Polygon& face) {
        // The face beyond each edge runs along it the other way.
        for (int i = 0; i < face.size(); ++i) {
            if (face[i] < face.after(i)) meshes.outlines.add({face[i], face.after(i)}, region.id());
        }
    });
    layer.for_each_neighbour(region, [&](const Region& other) {
        if (other.id() < region.id()) return;
        const Polygon portal = portal_between(region, other, 0.1);
        for (int i = 0; i < portal.size(); ++i) meshes.portals.add({portal[i], portal.after(i)}, region.id());
    });
}

}  // namespace

LayerMeshes meshes_of(const Layer& layer) {
    LayerMeshes meshes;
    layer.for_each_region([&](const Region& region) {
        const Vec3 centre = centre_of(layer, region);
        for_each_triangle(layer, region, [&](const Triangle& triangle) { meshes.faces.add(triangle, region.id()); });
        if (layer.kind == LayerKind::walk) add_polygon(meshes, layer, region);
        if (layer.kind == LayerKind::fly) add_cell(meshes, layer, region);
        if (layer.kind == LayerKind::graph) meshes.waypoints.add({centre}, region.id());
        layer.for_each_neighbour(region, [&](const Region& other) {
            if (other.id() > region.id()) meshes.links.add({centre, centre_of(layer, other)}, region.id());
        });
    });
    for (const format::StoredJoin& stored : layer.joins) {
        const Join join = layer.join(stored);
        if (join.kind == JoinKind::portal) meshes.stitches.add({join.start_a, join.start_b}, join.from);
    }
    return meshes;
}

}  // namespace navbake::inspect
