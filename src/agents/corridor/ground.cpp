// A `Corridor` of polygons.

#include "agents/corridor/corridor.hpp"

namespace navbake::agents {
namespace {

using runtime::Step;

/// In radii: the longest line that is cast to shorten a corridor.
constexpr double kLongestShortcut = 50;

bool is_on(const Edge& portal, Vec3 point) {
    return std::abs(turn(point, portal.right, portal.left)) <= tolerance::kClippedArea &&
           dot(flat(portal.left - point), flat(portal.right - point)) <= tolerance::kClippedArea;
}

bool are_neighbours(const Layer& layer, RegionId from, RegionId to) {
    bool found = false;
    layer.for_each_neighbour(layer.region(from), [&](const format::Region& next) { found |= next.id() == to; });
    for (const format::StoredJoin& join : layer.joins_from(from))
        found |= join.kind == JoinKind::portal && join.to == to;
    return found;
}

}  // namespace

/// The funnel algorithm (Lee and Preparata, 1984), up to its first bend.
Corner Corridor::funnel(Vec3 apex, std::size_t first) const {
    Corner left{apex, Corner::Kind::left}, right{apex, Corner::Kind::right};
    for (std::size_t i = first;; --i) {
        Edge portal = legs_[i].exit;
        const bool is_last = i == 0 || legs_[i].is_link();
        if (is_last) {
            const double along = closest_fraction(flat(portal.right), flat(portal.left), flat(apex));
            portal.right = portal.left = lerp(portal.right, portal.left, along);
        }

        if (turn(apex, left.point, portal.right) > tolerance::kArea) return left;
        if (turn(apex, right.point, portal.left) < -tolerance::kArea) return right;
        if (is_last) return {portal.right, i == 0 ? Corner::Kind::end : Corner::Kind::link, i};

        // A portal that the apex lies on hides nothing.
        if (is_on(portal, apex)) {
            left.point = right.point = apex;
            continue;
        }
        if (turn(apex, left.point, portal.left) <= tolerance::kArea) left = {portal.left, Corner::Kind::left, i};
        if (turn(apex, right.point, portal.right) >= -tolerance::kArea) right = {portal.right, Corner::Kind::right, i};
    }
}

/// Looks no further than the next link.
std::optional<std::size_t> Corridor::find_ahead(RegionId region) const {
    for (std::size_t i = legs_.size(); i-- > 0;) {
        if (legs_[i].region == region) return i;
        if (legs_[i].is_link()) break;
    }
    return std::nullopt;
}

bool Corridor::take_on_ground(const Navigation& navigation, const Route& route) {
    const std::span<const Leg> legs = route.legs.all();
    const auto join_at = [&](std::span<const Step> lead) {
        const auto found = std::ranges::find(legs, lead.back().region, &Leg::region);
        if (found != legs.end()) lay(navigation, lead, {found, legs.end()}, route.extent);
        return found != legs.end();
    };
    if (join_at(std::array{Step{.region = place_.region}})) return true;

    // An agent on the edge between two polygons may be counted to either.
    if (distance(place_.point, route.start.point) <= tolerance::kContact) {
        reset(navigation, route.start);
        return join_at(std::array{Step{.region = place_.region}});
    }

    std::ignore = navigation.reaches(place_, route.start.point);
    const std::span<const Step> crossed = navigation.probe.crossed();
    for (std::size_t count = 2; count <= crossed.size(); ++count) {
        if (join_at(crossed.first(count))) return true;
    }
    return false;
}

/// Takes in the regions of the probe's latest cast, along which the agent has moved.
void Corridor::follow_on_ground(const Navigation& navigation) {
    const std::span<const Step> crossed = navigation.probe.crossed();
    for (std::size_t i = 1; i < crossed.size(); ++i) {
        const RegionId entered = crossed[i].region;
        if (const std::optional<std::size_t> leg = find_ahead(entered)) {
            legs_.resize(*leg + 1);
        } else {
            const Edge portal = Leg::to_portal(navigation, crossed[i - 1], crossed[i]).exit;
            prepend({{portal.left, portal.right}, entered, navigation.stamp_of(entered)});
        }
    }
}

void Corridor::shorten_on_ground(const Navigation& navigation) {
    const Corner first = corner(navigation);
    if (!first.is_bend()) return;

    const Vec3 way = flat(corner_after(navigation, first).point - place_.point);
    const double reach = kLongestShortcut * navigation.size();
    std::ignore = navigation.reaches(place_, place_.point + way * (reach / std::max(length(way), reach)));

    const auto cost_in = [&](RegionId region) { return navigation.filter.cost_in(navigation.layer, region); };
    const std::span<const Step> crossed = navigation.probe.crossed();
    for (std::size_t last = crossed.size() - 1; last > 0; --last) {
        const std::optional<std::size_t> leg = find_ahead(crossed[last].region);
        if (!leg) continue;
        if (*leg >= first.leg) return;

        double cheapest = kHuge;
        for (std::size_t i = *leg; i < legs_.size(); ++i) cheapest = std::min(cheapest, cost_in(legs_[i].region));
        if (navigation.filter.highest_cost(navigation.layer, crossed.first(last + 1)) > cheapest) return;
        if (*leg + 1 + last > legs_.capacity()) return;

        legs_.resize(*leg + 1);
        for (; last > 0; --last) legs_.push_back(Leg::to_portal(navigation, crossed[last - 1], crossed[last]));
        return;
    }
}

bool Corridor::move_end_on_ground(const Navigation& navigation, const Place& target) {
    if (!navigation.reaches({legs_.front().region, end()}, target.point)) return false;
    const std::span<const Step> crossed = navigation.probe.crossed();
    if (legs_.size() + crossed.size() > legs_.capacity()) return false;

    for (std::size_t i = 1; i < crossed.size(); ++i) {
        // A target that comes back along the corridor shortens it.
        const RegionId entered = crossed[i].region;
        const auto earlier = std::find_if(legs_.begin(), legs_.end(),
                                          [&](const Leg& leg) { return leg.is_link() || leg.region == entered; });
        if (earlier != legs_.end() && !earlier->is_link()) {
            legs_.erase(legs_.begin(), earlier);
        } else {
            legs_.front() = Leg::to_portal(navigation, crossed[i - 1], crossed[i]);
            legs_.insert(legs_.begin(), Leg::to_point(navigation, {entered, target.point}));
        }
    }
    legs_.front().exit = {target.point, target.point};
    return true;
}

Corridor::Damage Corridor::revalidate_on_ground(const Navigation& navigation) {
    const Layer& layer = navigation.layer;
    for (std::size_t i = legs_.size() - 1; i > 0; --i) {
        const Leg &leg = legs_[i], &next = legs_[i - 1];
        const auto is_open = [&] {
            if (leg.is_link())
                return link_at(navigation, {lerp(leg.exit.right, leg.exit.left, 0.5), Corner::Kind::link, i})
                    .has_value();
            return are_neighbours(layer, leg.region, next.region) &&
                   navigation.filter.may_enter(layer, leg.region, next.region);
        };
        if (navigation.has(next.region, next.stamp) && is_open()) continue;

        const double along = closest_fraction(leg.exit.right, leg.exit.left, place_.point);
        cut_at(i, lerp(leg.exit.right, leg.exit.left, along));
        return Damage::cut_short;
    }
    return Damage::none;
}

}  // namespace navbake::agents
