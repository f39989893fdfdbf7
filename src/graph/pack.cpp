#include <map>

#include "graph/stages.hpp"

namespace navbake::graph {

blob::Layer pack(const Network& network, std::span<const Join> jumps) {
    const format::Layer& surface = network.rules().surface;
    const Vec3 step = network.rules().step;
    blob::Layer layer{.kind = LayerKind::graph, .agent = surface.agent, .bounds = surface.bounds};
    layer.link_names.assign(surface.link_names.begin(), surface.link_names.end());

    Box bounds;
    for (NodeId id = 0; id < network.size(); ++id) bounds.add(network.point(id));
    const auto in_steps = [&](NodeId id) {
        const Vec3 p = network.point(id) - bounds.lo;
        return Vec3{std::round(p.x / step.x), std::round(p.y / step.y), std::round(p.z / step.z)};
    };
    std::map<Int3, std::vector<NodeId>> tiles;
    for (NodeId id = 0; id < network.size(); ++id) tiles[floor_to_int(in_steps(id) / kLatticeMax)].push_back(id);

    std::vector<RegionId> region_of(network.size());
    RegionId count = 0;
    for (const auto& [tile, ids] : tiles) {
        for (const NodeId id : ids) region_of[id] = count++;
    }

    for (const auto& [tile, ids] : tiles) {
        const Vec3 corner = to_vec(tile) * kLatticeMax;
        const RegionId first = region_of[ids.front()];
        const Transform to_layer =
            Transform::translation(bounds.lo) * Transform::scaling(step) * Transform::translation(corner);
        layer.frames.push_back({to_layer, std::uint32_t(layer.pieces.size())});
        blob::Piece& piece = layer.pieces.emplace_back();
        for (const NodeId id : ids) {
            piece.vertices.push_back(floor_to_int(in_steps(id) - corner));
            piece.normals.push_back(pack_normal(network.node(id).normal));
            piece.areas.push_back(network.node(id).area);
            for (const NodeId next : network.links(id)) {
                if (next == kNoNode) continue;
                const bool is_in_piece = region_of[next] >= first && region_of[next] - first < ids.size();
                if (is_in_piece) {
                    piece.links.items.push_back(region_of[next] - first);
                } else {
                    layer.seams.push_back({region_of[id], region_of[next]});
                }
            }
            piece.links.close();
        }
    }
    for (Join jump : jumps) {
        jump.from = region_of[jump.from];
        jump.to = region_of[jump.to];
        layer.joins.push_back(jump);
    }
    return layer;
}

}  // namespace navbake::graph
