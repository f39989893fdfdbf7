#include <map>

#include "blob/zones.hpp"
#include "graph/stages.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::graph {

namespace {

/// The marks along a link, if there are any beyond those of its ends.
std::optional<blob::Marks> marks_between(const Network& network, NodeId a, NodeId b) {
    const format::Layer& surface = network.rules().surface;
    const format::Zones& zones = surface.zones;
    if (zones.of_region.size == 0) return std::nullopt;
    blob::Marks marks;
    const auto add_marks = [&](RegionId polygon) {
        zones.for_each_mark(zones.of_region[polygon], [&](VolumeMark mark) { blob::add_mark(marks, mark); });
    };
    for (const NodeId end : {a, b}) add_marks(network.node(end).place.region);
    const blob::Marks of_ends = marks;
    // Both directions of a link trace it the same way, so that rounding cannot tell them apart.
    const runtime::Place& start = network.node(std::min(a, b)).place;
    (void)runtime::trace_ground(surface, start, network.point(std::max(a, b)),
                                [&](const runtime::Step& step) { add_marks(step.region); });
    return marks != of_ends ? std::optional(marks) : std::nullopt;
}

}  // namespace

blob::Layer pack(const Network& network, std::span<const Jump> jumps) {
    const format::Layer& surface = network.rules().surface;
    const Vec3 step = network.rules().step;
    blob::Layer layer{.kind = LayerKind::graph, .agent = surface.agent, .bounds = surface.bounds};
    layer.spacing = network.rules().spacing;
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
            if (const format::ZoneId zone = surface.zones.of_region[network.node(id).place.region])
                layer.marks[region_of[id]] = blob::marks_of(surface.zones, zone);
            for (const NodeId next : network.links(id)) {
                if (next == kNoNode) continue;
                const bool is_in_piece = region_of[next] >= first && region_of[next] - first < ids.size();
                if (const std::optional<blob::Marks> marks = marks_between(network, id, next)) {
                    const Vec3 a = network.point(id), b = network.point(next);
                    layer.joins.push_back({region_of[id], region_of[next], a, a, b, b, JoinKind::bridge});
                    layer.join_marks.push_back(*marks);
                } else if (is_in_piece) {
                    piece.links.items.push_back(region_of[next] - first);
                } else {
                    layer.seams.push_back({region_of[id], region_of[next]});
                }
            }
            piece.links.close();
        }
    }
    for (auto [jump, marks] : jumps) {
        jump.from = region_of[jump.from];
        jump.to = region_of[jump.to];
        layer.joins.push_back(jump);
        layer.join_marks.push_back(std::move(marks));
    }
    return layer;
}

}  // namespace navbake::graph
