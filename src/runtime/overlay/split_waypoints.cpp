#include "format/walk_polygon.hpp"
#include "runtime/overlay/submesh.hpp"

namespace navbake::runtime {

// The blob's links cannot be struck out, so a waypoint that loses one is replaced by a copy with the rest as seams.
void split_waypoints(Submesh& submesh, std::span<const Box> obstacles) {
    const Layer& base = submesh.base;
    const auto is_free = [&](Vec3 a, Vec3 b) { return !is_blocked(base, {0, 0, a, a, b, b}, obstacles); };
    const bool fits = submesh.layer.agent.radius == base.agent.radius;

    base.for_each_region([&](const Region& node) {
        const Vec3 here = waypoint(node);
        if (!fits || !is_free(here, here)) return submesh.replace(node);
        bool loses_link = false;
        base.for_each_neighbour(node, [&](const Region& next) { loses_link |= !is_free(here, waypoint(next)); });
        if (!loses_link) return;
        const StoredPoint point = node.piece().vertices[node.index];
        submesh.replace(node);
        submesh.add_part({point.value(), point.value()}, node.area(), node.piece().normal(node.index))
            .vertices.push_back(point);
    });
    submesh.place_pieces();

    base.for_each_region([&](const Region& node) {
        base.for_each_neighbour(node, [&](const Region& next) {
            const Submesh::Parts from = submesh.parts(node.id()), to = submesh.parts(next.id());
            const bool is_in_blob = from.first == node.id() && to.first == next.id() && &node.frame == &next.frame &&
                                    node.piece().link_counts[node.index] > 0;
            if (is_in_blob || from.first == from.end || to.first == to.end) return;
            if (is_free(waypoint(node), waypoint(next))) submesh.seams.push_back({from.first, to.first});
        });
    });
    if (!fits) return;
    carry_links(submesh, obstacles, [&](const Submesh::MarkedJoin& join) {
        submesh.carry_over(join, 0, [](auto...) { return Interval{}; });
    });
}

}  // namespace navbake::runtime
