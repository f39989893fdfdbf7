// How `Search` crosses polygons. It carries the funnel along, as Polyanya does (Cui, Harabor and Grastien, 2017), but
// with one node a portal. Costs are then those of the taut route, however long and thin the polygons are.

#include <utility>

#include "runtime/search/search.hpp"

namespace navbake::runtime {
namespace {

bool is_left_of(Vec3 from, Vec3 through, Vec3 p) { return turn(from, through, p) > tolerance::kClippedArea; }
bool is_right_of(Vec3 from, Vec3 through, Vec3 p) { return turn(from, through, p) < -tolerance::kClippedArea; }

/// The corner that hides `p` from `from`, or else `from` itself.
Vec3 first_stop(Vec3 from, const Edge& sight, Vec3 p) {
    return is_left_of(from, sight.left, p) ? sight.left : is_right_of(from, sight.right, p) ? sight.right : from;
}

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
    const RegionId frame = layer_->region(from.region).frame.first_region;
    for (const Portal& portal : portals_.of(from.region)) {
        if (portal.next == came_from) continue;
        const Found found = open_.find({frame, portal.number});
        if (open_.is_done(found)) continue;
        // Where the search has already come the other way, only a route that avoids costly ground gains by going back.
        const bool is_needless =
            (portal.is_dead_end && !wants_dead_ends) ||
            (open_.is_done(open_.find({frame, portal.back})) && price(portal.next) <= lowest_cost_);
        if (is_needless && portal.next != goal_.region) continue;
        const auto& [right, left] = portal.portal;
        const Vec3 aim = heuristic_ ? apparent_goal(right, heuristic_->to_go(right, portal.right_bearings), left,
                                                    heuristic_->to_go(left, portal.left_bearings))
                                    : beyond(right, left, goal_.point);
        cross_portal(found, {.parent = node, .region = portal.next, .index = portal.edge, .entry = Entry::link},
                     portal.portal, aim, 0);
    }
}

void Search::cross_join(const Found& found, const Node& value, const Join& portal) {
    const auto [right, left] = portal_of(*layer_, portal);
    cross_portal(found, value, {right, left}, beyond(right, left, goal_.point), level_);
}

void Search::pull_through(std::uint32_t node, Node& value, Funnel& funnel) {
    const Node& parent = nodes_[value.parent];
    const Funnel& before = funnels_[value.parent];
    value.point = parent.point;
    value.cost = parent.cost;
    funnel.sight = before.sight;
    funnel.right_node = before.right_node;
    funnel.left_node = before.left_node;

    // After a bend, the funnel starts again from that corner's portal. `onward` leads from there, once it is set.
    std::uint32_t at = node;
    for (bool is_first_bend = true;;) {
        const Edge& portal = at == node ? funnel.portal : funnels_[at].portal;
        Edge& sight = funnel.sight;
        const bool round_left = is_left_of(value.point, sight.left, portal.right);
        if (round_left || is_right_of(value.point, sight.right, portal.left)) {
            const Vec3 corner = round_left ? sight.left : sight.right;
            at = round_left ? funnel.left_node : funnel.right_node;
            value.cost += flat_distance(value.point, corner) * price(parent.region);
            value.point = sight.left = sight.right = corner;
            const std::uint32_t earliest = std::exchange(is_first_bend, false) ? at : value.parent;
            funnels_[value.parent].onward = node;
            for (std::uint32_t later = value.parent; later != earliest; later = nodes_[later].parent)
                funnels_[nodes_[later].parent].onward = later;
        } else {
            if (!is_left_of(value.point, sight.left, portal.left)) {
                sight.left = portal.left;
                funnel.left_node = at;
            }
            if (!is_right_of(value.point, sight.right, portal.right)) {
                sight.right = portal.right;
                funnel.right_node = at;
            }
            if (at == node) return;
        }
        at = funnels_[at].onward;
    }
}

inline void Search::cross_portal(const Found& found, Node value, const Edge& portal, Vec3 aim, double least) {
    const RegionId own = nodes_[value.parent].region;
    const double next_cost = filter_->cost_in(*layer_, value.region);
    if (next_cost == Filter::kClosed && !filter_->may_enter(*layer_, own, value.region)) return;
    const double own_price = price(own), next_price = payable(next_cost);

    Funnel funnel{portal};
    pull_through(found.node, value, funnel);

    const Vec3 first = first_stop(value.point, funnel.sight, aim);
    Vec3 second = first_stop(first, portal, aim);
    if (next_price != own_price || own_price > lowest_cost_)
        second = lerp(portal.right, portal.left,
                      best_fraction(flat(portal.right), flat(portal.left), flat(first), flat(aim)));
    const double cost = value.cost + (flat_distance(value.point, first) + flat_distance(first, second)) * own_price;
    const double estimate = cost + flat_distance(second, aim) * lowest_cost_;

    // A cost holds within one area type, so the funnel starts again where the type changes.
    if (next_price != own_price) {
        value.point = second;
        value.cost = cost;
        funnel = Funnel::at(second);
    }
    offer(found, value, funnel, std::max(estimate, least));
}

}  // namespace navbake::runtime
