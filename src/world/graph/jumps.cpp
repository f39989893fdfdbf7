#include "world/graph/jumps.hpp"

#include <set>

#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"

namespace navbake::world::graph {
namespace {

using format::Pages;

/// In cells: how far rounding to a lattice moves a waypoint from the end of its jump.
constexpr double kAtEnd = 1.0 / 8;

/// Calls `visit(Join)` for the joins in each page of `pages` that `others` does not share.
template <class Visit>
void for_each_unshared_join(const Pages& pages, const Pages* others, Visit&& visit) {
    for (std::size_t leaf = 0; leaf < pages.leaves.size(); ++leaf) {
        const Pages::Leaf* other =
            others != nullptr && leaf < others->leaves.size() ? others->leaves[leaf].get() : nullptr;
        if (other == pages.leaves[leaf].get()) continue;
        for (std::size_t index = 0; index < Pages::kLeafPages; ++index) {
            const std::shared_ptr<const format::Page>& page = (*pages.leaves[leaf])[index];
            if (page && (other == nullptr || (*other)[index] != page)) std::ranges::for_each(page->exact_joins, visit);
        }
    }
}

/// The box in which a waypoint counts as standing at a point.
Box round_about(const Agent& agent, Vec3 p) {
    const Vec3 room{kAtEnd * agent.cell, agent.height / 4, kAtEnd * agent.cell};
    return {p - room, p + room};
}

std::optional<RegionId> waypoint_on(const Layer& graph, Vec3 p) {
    const Box near = round_about(graph.agent, p);
    const auto rank = [&](const Region& node) {
        return std::tuple(node.frame.derived, flat_distance(waypoint(node), p), waypoint(node));
    };
    std::optional<RegionId> best;
    graph.for_each_near(near, [&](const Region& node) {
        if (near.contains(waypoint(node)) && (!best || rank(node) < rank(graph.region(*best)))) best = node.id();
    });
    return best;
}

void relink(LiveMesh& graph, const Layer& surface, RegionId node) {
    graph.remove_joins(node, [](const Join& join) { return join.kind != JoinKind::bridge; });
    const Vec3 here = waypoint(graph.layer.region(node));
    const Box near = round_about(surface.agent, here);
    surface.for_each_near(near, [&](const Region& polygon) {
        for (const format::StoredJoin& stored : surface.joins_from(polygon.id())) {
            if (stored.kind == JoinKind::portal) continue;
            const Join jump = surface.join(stored);
            const double along = closest_fraction(flat(jump.start_a), flat(jump.start_b), flat(here));
            if (!near.contains(lerp(jump.start_a, jump.start_b, along))) continue;
            const std::optional<RegionId> end = waypoint_on(graph.layer, lerp(jump.end_a, jump.end_b, along));
            if (!end || *end == node) continue;
            const Vec3 there = waypoint(graph.layer.region(*end));
            graph.add_join({node, *end, here, here, there, there, jump.kind, jump.area, jump.name},
                           surface.zone_of(stored));
        }
    });
}

}  // namespace

void update_jumps(LiveMesh& graph, const Layer& surface, const Layer* before, std::span<const Box> changed) {
    std::set<RegionId> starts;
    const auto add_starts = [&](const Join& join) {
        if (join.kind == JoinKind::portal) return;
        Box near = round_about(surface.agent, join.start_a);
        near.add(round_about(surface.agent, join.start_b));
        graph.layer.for_each_near(near, [&](const Region& node) {
            if (near.contains(waypoint(node))) starts.insert(node.id());
        });
    };
    for_each_unshared_join(*surface.pages, before != nullptr ? before->pages : nullptr, add_starts);
    if (before != nullptr) for_each_unshared_join(*before->pages, surface.pages, add_starts);
    for (const Box& box : changed)
        surface.for_each_near(box, [&](const Region& polygon) { for_each_jump(surface, polygon.id(), add_starts); });
    for (const RegionId node : starts) relink(graph, surface, node);
}

}  // namespace navbake::world::graph
