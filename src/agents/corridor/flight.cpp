// A `Corridor` in flight. Pulling a line through cells is too slow for each step, so it keeps corners, of which each
// is in sight of the one before.

#include "agents/corridor/corridor.hpp"

namespace navbake::agents {

Corner Corridor::corner_in_flight(std::size_t leg) const {
    const Corner::Kind passing = legs_[leg].is_link() ? Corner::Kind::link : Corner::Kind::bend;
    return {legs_[leg].exit.right, leg == 0 ? Corner::Kind::end : passing, leg};
}

bool Corridor::take_in_flight(const Navigation& navigation, const Route& route) {
    const bool sees_corner = navigation.reaches(place_, route.legs[0].exit.right);
    const bool is_at_start = distance(place_.point, route.start.point) <= tolerance::kContact;
    if (!sees_corner && !is_at_start && !navigation.reaches(place_, route.start.point)) return false;

    lay(navigation, {}, route.legs.all(), route.extent);
    if (!sees_corner && !is_at_start) prepend(Leg::to_point(navigation, route.start));
    return true;
}

bool Corridor::shorten_in_flight(const Navigation& navigation) {
    const auto highest_cost = [&] {
        return navigation.filter.highest_cost(navigation.layer, navigation.probe.crossed());
    };
    const auto cost_to = [&](Vec3 point) { return navigation.reaches(place_, point) ? highest_cost() : kHuge; };

    double cost = cost_to(legs_.back().exit.right);
    while (legs_.size() > 1 && !legs_.back().is_link()) {
        // At the corner itself the line to the next may graze a wall.
        const bool is_reached = distance(place_.point, legs_.back().exit.right) <= navigation.size() / 8;
        const double beyond = cost_to(legs_[legs_.size() - 2].exit.right);
        if (!is_reached && (beyond == kHuge || beyond > cost)) break;
        legs_.pop_back();
        cost = beyond;
    }

    if (cost != kHuge) {
        last_sighting_ = place_.point;
        return true;
    }
    if (distance(place_.point, last_sighting_) <= navigation.size() / 8 || cost_to(last_sighting_) == kHuge)
        return false;
    prepend({{last_sighting_, last_sighting_}});
    return true;
}

bool Corridor::move_end_in_flight(const Navigation& navigation, const Place& target) {
    const Leg last = Leg::to_point(navigation, target);
    const bool follows_link = legs_.size() > 1 && legs_[1].is_link();
    if (!follows_link && navigation.reaches(target, legs_.size() > 1 ? legs_[1].exit.right : place_.point)) {
        legs_.front() = last;
        return true;
    }

    if (legs_.size() == legs_.capacity() || !navigation.reaches(target, end())) return false;
    legs_.insert(legs_.begin(), last);
    return true;
}

Corridor::Damage Corridor::revalidate_in_flight(const Navigation& navigation) {
    Place at = place_;
    for (std::size_t i = legs_.size(); i-- > 0;) {
        const runtime::Hit hit = navigation.probe.raycast(at, legs_[i].exit.right, navigation.filter);
        const std::optional<Join> link = legs_[i].is_link() ? link_at(navigation, corner_in_flight(i)) : std::nullopt;
        if (!hit.is_clear() || link.has_value() != legs_[i].is_link()) {
            cut_at(i, hit.point);
            return Damage::cut_short;
        }
        at = link ? Place{link->to, runtime::arrival(*link, hit.point)} : Place{hit.region, hit.point};
    }
    return Damage::none;
}

}  // namespace navbake::agents
