#include "format/walk_polygon.hpp"
#include "world/graph/tile.hpp"
#include "world/records.hpp"

namespace navbake::world::graph {
namespace {

const Frame& add_frame(LiveMesh& graph, const Layer& surface, std::span<const TileWaypoints::Node* const> nodes,
                       std::pmr::memory_resource* memory) {
    Box bounds;
    for (const TileWaypoints::Node* node : nodes) bounds.add(node->point);
    const Vec3 step = max(bounds.size(), Vec3::all(surface.agent.cell)) / kLatticeMax;
    const Transform to_layer = Transform::translation(bounds.lo) * Transform::scaling(step),
                    to_lattice = to_layer.inverse();

    blob::Piece piece;
    for (const TileWaypoints::Node* node : nodes) {
        piece.vertices.push_back(floor_to_int(to_lattice(node->point) + Vec3::all(0.5)));
        piece.normals.push_back(pack_normal(normal_of(surface.region(node->polygon))));
        piece.areas.push_back(surface.region(node->polygon).area());
        piece.links.close();
    }
    const std::shared_ptr<Records> records = Records::make(memory);
    const std::uint32_t part = surface.region(nodes.front()->polygon).frame.part;
    return graph.add_frame({.piece = records->keep(piece), .to_layer = to_layer, .part = part, .derived = true},
                           records);
}

/// A waypoint of a tile that comes later is linked when that is added.
void link_within_reach(LiveMesh& graph, const Layer& surface, const Region& node) {
    const double reach = kReach * graph.layer.spacing;
    const Vec3 here = waypoint(node);
    std::vector<RegionId> others;
    graph.layer.for_each_near(Box{here, here}.grown(reach + surface.agent.height), [&](const Region& other) {
        if (&other.frame == &node.frame && other.index >= node.index) return;
        if (flat_distance(here, waypoint(other)) <= reach && is_walkable(surface, here, waypoint(other)))
            others.push_back(other.id());
    });
    for (const RegionId other : others) graph.add_seam(node.id(), other);
}

}  // namespace

const Frame* add_tile(LiveMesh& graph, const Layer& surface, const Box& tile, std::pmr::memory_resource* memory) {
    const TileWaypoints laid = lay_tile(surface, graph.layer, tile);
    std::vector<const TileWaypoints::Node*> own;
    for (const TileWaypoints::Node& node : laid.nodes) {
        if (node.baked == kNoRegion) own.push_back(&node);
    }
    if (own.empty()) return nullptr;
    const Frame& frame = add_frame(graph, surface, own, memory);

    std::vector<RegionId> ids;
    RegionId next = frame.first_region;
    for (const TileWaypoints::Node& node : laid.nodes) {
        ids.push_back(node.baked != kNoRegion ? node.baked : next++);
        if (node.baked == kNoRegion) graph.set_zone(ids.back(), surface.zone_of(node.polygon));
    }
    for (const auto& [a, b] : laid.links) graph.add_seam(ids[a], ids[b]);
    for (std::uint32_t index = 0; index < own.size(); ++index) link_within_reach(graph, surface, {frame, index});
    return &frame;
}

}  // namespace navbake::world::graph
