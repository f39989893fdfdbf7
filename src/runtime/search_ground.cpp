// How `Search` crosses polygons. It carries the funnel along, as Polyanya does (Cui, Harabor and Grastien, 2017), but
// with one node a portal. Costs are then those of the taut route, however long and thin the polygons are.

#include "runtime/search.hpp"

namespace navbake::runtime {
namespace {

/// A goal on this side of a portal is as far away as its mirror image beyond it.
Vec3 beyond(Vec3 right, Vec3 left, Vec3 goal) {
    const double side = turn(right, left, goal);
    if (side <= 0) return goal;
    const Vec3 along = flat(left - right);
    return goal - Vec3{along.z, 0, -along.x} * (2 * side / length_squared(along));
}

}  // namespace

[[gnu::flatten]] void Search::expand_floor(std::uint32_t node) {
    const Node& from = nodes_[node];
    const RegionId came_from = from.entry == Entry::link ? nodes_[from.parent].region : kNoRegion;
    const bool wants_dead_ends = may_settle_ || goal_.region == kNoRegion;
    for (const Door& door : doors_.of(from.region)) {
        if (door.next == came_from || is_done(door.number)) continue;
        // Where the search has already come the other way, only a route that dodges dear ground gains by going back.
        const bool is_needless =
            (door.is_dead_end && !wants_dead_ends) || (is_done(door.back) && price(door.next) <= lowest_cost_);
        if (is_needless && door.next != goal_.region) continue;
        const auto [right, left] = door.portal;
        const Vec3 aim = compass_ ? apparent_goal(right, compass_->to_go(right, door.right_bearings), left,
                                                  compass_->to_go(left, door.left_bearings))
                                  : beyond(right, left, goal_.point);
        cross_portal(door.number, {.parent = node, .region = door.next, .index = door.edge, .entry = Entry::link},
                     door.portal, aim, 0);
    }
}

void Search::cross_join(std::uint32_t node, const Node& value, const Join& portal) {
    const auto [right, left] = portal_of(*layer_, portal);
    cross_portal(node, value, {right, left}, beyond(right, left, goal_.point), level_);
}

inline void Search::cross_portal(std::uint32_t node, Node value, Edge portal, Vec3 aim, double least) {
    const auto [right, left] = portal;
    const Node& parent = nodes_[value.parent];
    const double own_price = price(parent.region), next_price = price(value.region);
    if (next_price == Filter::kClosed) return;
    value.point = parent.point, value.cost = parent.cost;
    Edge sight = sights_[value.parent];
    const auto bend_at = [&](Vec3 corner) {
        value.cost += flat_distance(value.point, corner) * own_price;
        value.point = corner;
        sight = portal;
    };
    if (turn(value.point, sight.left, right) > 0) {
        bend_at(sight.left);
    } else if (turn(value.point, sight.right, left) < 0) {
        bend_at(sight.right);
    } else {
        if (turn(value.point, sight.left, left) <= 0) sight.left = left;
        if (turn(value.point, sight.right, right) >= 0) sight.right = right;
    }

    const Vec3 first = turn(value.point, sight.left, aim) > 0    ? sight.left
                       : turn(value.point, sight.right, aim) < 0 ? sight.right
                                                                 : value.point;
    Vec3 second = turn(first, left, aim) > 0 ? left : turn(first, right, aim) < 0 ? right : first;
    if (next_price != own_price || own_price > lowest_cost_)
        second = lerp(right, left, best_fraction(flat(right), flat(left), flat(first), flat(aim)));
    const double cost = value.cost + (flat_distance(value.point, first) + flat_distance(first, second)) * own_price;
    const double estimate = cost + flat_distance(second, aim) * lowest_cost_;

    // Light bends where its speed changes, and so does a route.
    if (next_price != own_price) value.point = second, value.cost = cost, sight = {second, second};
    if (offer(node, value, std::max(estimate, least))) sights_[node] = sight;
}

}  // namespace navbake::runtime
