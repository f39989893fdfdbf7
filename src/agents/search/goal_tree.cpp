#include "agents/search/goal_tree.hpp"

namespace navbake::agents {

using format::StoredJoin;

Arrivals::Arrivals(const Layer& layer, std::pmr::memory_resource* memory) : layer_(&layer), links_(memory) {
    for (const StoredJoin& join : layer.joins) {
        if (join.kind != JoinKind::portal) links_.push_back(&join);
    }
    std::sort(links_.begin(), links_.end(),
              [](const StoredJoin* a, const StoredJoin* b) { return std::pair(a->to, a) < std::pair(b->to, b); });
}

void Arrivals::for_each(RegionId region, runtime::Callback<const StoredJoin&> visit) const {
    if (layer_->pages == nullptr) {
        auto link = std::ranges::lower_bound(links_, region, {}, &StoredJoin::to);
        for (; link != links_.end() && (*link)->to == region; ++link) visit(**link);
        return;
    }

    for (const Seam& arrival : layer_->pages->of(region).arrivals) {
        if (arrival.to != region) continue;
        for (const StoredJoin& join : layer_->joins_from(arrival.from)) {
            if (join.to == region && join.kind != JoinKind::portal) visit(join);
        }
    }
}

GoalTree::GoalTree(std::size_t room, std::pmr::memory_resource* memory) : open_(room, room, memory), nodes_(memory) {
    nodes_.reserve(open_.room());
}

void GoalTree::begin(const Navigation& navigation, const Place& goal, const Box& starts) {
    open_.clear();
    nodes_.clear();
    starts_ = {flat(starts.lo), flat(starts.hi)};
    lowest_cost_ = navigation.filter.lowest_cost();
    if (navigation.filter.cost_in(navigation.layer, goal.region) == runtime::Filter::kClosed) return;
    offer({.leg = Leg::to_point(navigation, goal), .bend = goal.point, .sight = {goal.point, goal.point}}, goal.point,
          0);
}

bool GoalTree::grow(const Navigation& navigation, const Arrivals& arrivals, std::uint32_t budget) {
    for (; budget > 0 && !open_.empty(); --budget) expand(navigation, arrivals, open_.pop().node);
    return !open_.empty();
}

void GoalTree::offer(const Node& node, Vec3 entry, double cost) {
    const runtime::OpenList::Found found = open_.find({.index = node.leg.region});
    if (!open_.offer(found, cost + std::sqrt(distance_squared(starts_, flat(entry))) * lowest_cost_)) return;
    if (found.node == nodes_.size()) nodes_.emplace_back();
    nodes_[found.node] = node;
}

void GoalTree::expand(const Navigation& navigation, const Arrivals& arrivals, std::uint32_t index) {
    const Layer& layer = navigation.layer;
    const runtime::Filter& filter = navigation.filter;
    const auto payable = [&](double cost) { return cost == runtime::Filter::kClosed ? lowest_cost_ : cost; };
    const Node here = nodes_[index];
    const RegionId region = here.leg.region;
    const double price = payable(filter.cost_in(layer, region));

    runtime::for_each_portal(layer, layer.region(region), [&](const Edge& portal, RegionId before) {
        if (open_.is_done(open_.find({.index = before})) || !filter.may_enter(layer, before, region)) return;
        Node node = here;
        node.leg = {{portal.left, portal.right}, before, navigation.stamp_of(before)};
        node.parent = index;
        const auto bend_at = [&](Vec3 point, Edge sight) {
            node.cost += flat_distance(node.bend, point) * price;
            node.bend = point;
            node.sight = sight;
        };

        if (turn(here.bend, here.sight.left, portal.right) > tolerance::kClippedArea) {
            bend_at(here.sight.left, portal);
        } else if (turn(here.bend, here.sight.right, portal.left) < -tolerance::kClippedArea) {
            bend_at(here.sight.right, portal);
        } else {
            if (turn(here.bend, here.sight.left, portal.left) <= 0) node.sight.left = portal.left;
            if (turn(here.bend, here.sight.right, portal.right) >= 0) node.sight.right = portal.right;
        }

        const Vec3 aim = starts_.clamp(flat(node.bend));
        const Vec3 entry =
            lerp(portal.right, portal.left, best_fraction(flat(portal.right), flat(portal.left), flat(node.bend), aim));
        // A cost holds within one area type, so the way bends where that changes.
        if (payable(filter.cost_in(layer, before)) != price) bend_at(entry, {entry, entry});
        offer(node, entry, node.cost + flat_distance(node.bend, entry) * price);
    });

    arrivals.for_each(region, [&](const StoredJoin& stored) {
        if (!filter.may_take(layer, stored)) return;
        const Join join = layer.join(stored);
        const double along = best_fraction(join.end_a, join.end_b, here.bend, starts_.clamp(flat(join.start_a)));
        const Vec3 start = lerp(join.start_a, join.start_b, along), end = lerp(join.end_a, join.end_b, along);
        const double cost = here.cost + flat_distance(here.bend, end) * price +
                            distance(start, end) * payable(filter.cost_on(layer, stored));
        offer({Leg::to_link(navigation, join, start), start, cost, {start, start}, index}, start, cost);
    });
}

bool GoalTree::read(const Place& start, Route& route) const {
    const runtime::OpenList::Found found = open_.find({.index = start.region});
    if (!open_.is_done(found)) return false;

    route.start = start;
    route.length = 0;
    route.legs.clear();
    Vec3 latest = start.point;
    for (std::uint32_t at = found.node; at != kNone; at = nodes_[at].parent) {
        route.legs.push(nodes_[at].leg);
        route.length += distance(latest, nodes_[at].bend);
        latest = nodes_[at].bend;
    }
    route.extent = route.legs.overflowed() ? Extent::unfinished : Extent::whole;
    return true;
}

}  // namespace navbake::agents
