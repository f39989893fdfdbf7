#include "blob/zones.hpp"
#include "format/walk_polygon.hpp"
#include "graph/stages.hpp"

namespace navbake::graph {

namespace {

/// The nodes of the grid have their sectors full, so they give up links for one that would otherwise be a detour away.
void link_end(Network& network, NodeId end) {
    network.link_round(end, network.reach());
    for (const NodeId other : network.near(network.point(end), network.rules().spacing)) {
        if (other != end && !network.have_common_neighbour(end, other))
            network.link_instead(end, other, Climbing::refused);
    }
}

}  // namespace

std::vector<Jump> add_jumps(Network& network) {
    const Rules& rules = network.rules();
    const format::Layer& surface = rules.surface;
    const auto node_on = [&](RegionId polygon, Vec3 p) {
        return rules.node_at({polygon, format::WalkPolygon(surface.region(polygon)).closest_point(p)});
    };
    std::vector<Jump> jumps;
    for (const format::StoredJoin& stored : surface.joins) {
        if (stored.kind == JoinKind::portal) continue;
        const Join join = surface.join(stored);
        const int count = std::max(1, round_to_int(distance(join.start_a, join.start_b) / network.reach()));
        for (int i = 0; i < count; ++i) {
            const double along = (i + 0.5) / count;
            const auto start = node_on(join.from, lerp(join.start_a, join.start_b, along));
            const auto end = node_on(join.to, lerp(join.end_a, join.end_b, along));
            if (!start || !end || !rules.allow({*start, *end, join.kind}, Climbing::allowed)) continue;

            const NodeId from = network.add(*start), to = network.add(*end);
            for (const NodeId id : {from, to}) link_end(network, id);
            const Vec3 a = network.point(from), b = network.point(to);
            jumps.push_back({{from, to, a, a, b, b, join.kind, join.area, join.name},
                             blob::marks_of(surface.zones, surface.zone_of(stored))});
        }
    }
    return jumps;
}

}  // namespace navbake::graph
