#include "world/graph/disturbances.hpp"

#include "format/sector.hpp"
#include "world/decks.hpp"
#include "world/graph/surface.hpp"

namespace navbake::world::graph {
namespace {

/// In cells. The ground is baked again in whole blocks of this side.
constexpr double kWindowBlock = 16;

/// Calls `visit(item, bounds)`, with the item's bounds in the layer.
template <class Item, class Visit>
void for_each_over(const BoxTreap<std::shared_ptr<const Item>>& items, const Layer& layer, const Box& box,
                   Visit&& visit) {
    const Transform to_layer = from_world(layer);
    items.any_of([&](const Box& bounds) { return to_layer(bounds).touches(column(box)); },
                 [&](const std::shared_ptr<const Item>& item) {
                     visit(*item, to_layer(item->bounds));
                     return false;
                 });
}

bool is_apart(const Part& part) { return format::sector_of(*part.asset->blob).value_or(format::Sector{}).is_apart; }

bool shares_waypoints(const Part& a, const Part& b) {
    return &a == &b || (a.is_baked_with(b) && !is_apart(a) && !is_apart(b));
}

}  // namespace

double obstacle_reach(const Agent& agent) { return 2 * (agent.radius + agent.cell); }

double reach_of(const Part& part) {
    const Layer& surface = *part.layer().surface;
    const Agent& agent = surface.agent;
    return obstacle_reach(agent) + ledge_margin_of(agent) + gap_of(agent) + kWindowBlock * agent.cell +
           surface.jumps.across;
}

std::vector<Box> unmarked_link_ends(const Part& part) {
    std::vector<Box> ends;
    if (!is_apart(part)) return ends;
    for (const auto& [link, marks] : format::exits_of(*part.asset->blob, *part.layer().surface)) {
        if (link.kind != JoinKind::authored) continue;
        for (const Vec3& end : {link.start_a, link.end_a}) ends.push_back({part.to_world(end), part.to_world(end)});
    }
    return ends;
}

void for_each_part_over(const Contents& contents, const Layer& layer, const Box& box,
                        const std::function<void(const Part&)>& visit) {
    for_each_over(contents.parts, layer, box, [&](const Part& part, const Box&) { visit(part); });
}

std::vector<Box> disturbances_in(const Contents& contents, const Layer& layer, const Box& box, double most_reach) {
    std::vector<Box> found;
    const double reach = obstacle_reach(layer.agent);
    for_each_over(contents.hulls, layer, box.grown(reach), [&](const Hull&, const Box& bounds) {
        found.push_back(bounds.grown(reach));
        found.back().lo.y -= layer.agent.height;
    });
    for_each_over(contents.parts, layer, box.grown(most_reach), [&](const Part& part, const Box& bounds) {
        if (!stands_in(part, layer)) return;
        const Box own = column(bounds.grown(reach_of(part))), near = intersection(own, column(box));
        if (near.empty()) return;
        for_each_over(contents.parts, layer, near.grown(most_reach), [&](const Part& other, const Box& other_bounds) {
            const Box shared = intersection(own, column(other_bounds.grown(reach_of(other))));
            if (!shared.empty() && !shares_waypoints(part, other)) found.push_back(shared);
        });
    });
    return found;
}

}  // namespace navbake::world::graph
