// What `Corridor` does alike on the ground and in flight.

#include "agents/corridor/corridor.hpp"

#include "format/cell.hpp"
#include "format/detail_mesh.hpp"

namespace navbake::agents {

using runtime::Hit, runtime::Step;

Corridor::Corridor(std::size_t room, std::pmr::memory_resource* memory) : legs_(memory) {
    constexpr std::size_t kLeastRoom = 8;
    legs_.reserve(std::max(room, kLeastRoom));
    legs_.emplace_back();
}

// ---- Laying it

void Corridor::reset(const Navigation& navigation, const Place& place, Extent extent) {
    place_ = place;
    stamp_ = navigation.stamp_of(place.region);
    lay(navigation, {}, std::array{Leg::to_point(navigation, place)}, extent);
}

void Corridor::lay(const Navigation& navigation, std::span<const Step> lead, std::span<const Leg> rest, Extent extent) {
    // The spare room is for the legs that pushes add.
    const std::size_t room = legs_.capacity() - legs_.capacity() / 8;
    const std::size_t portals = lead.empty() || !navigation.is_ground() ? 0 : lead.size() - 1;
    const std::size_t count = portals + rest.size();

    legs_.clear();
    for (std::size_t i = std::min(count, room); i-- > 0;)
        legs_.push_back(i < portals ? Leg::to_portal(navigation, lead[i], lead[i + 1]) : rest[i - portals]);
    extent_ = extent;
    last_sighting_ = place_.point;
    if (count > room || extent == Extent::unfinished) cut_at_exit(0);
}

void Corridor::prepend(const Leg& leg) {
    if (legs_.size() == legs_.capacity()) cut_at_exit(1);
    legs_.push_back(leg);
}

void Corridor::cut_at(std::size_t leg, Vec3 point) {
    legs_.erase(legs_.begin(), legs_.begin() + std::ptrdiff_t(leg));
    legs_.front().exit = {point, point};
    legs_.front().link_to = kNoRegion;
    extent_ = Extent::unfinished;
}

bool Corridor::take(const Navigation& navigation, const Route& route) {
    return navigation.is_ground() ? take_on_ground(navigation, route) : take_in_flight(navigation, route);
}

bool Corridor::take_line(const Navigation& navigation, Vec3 target) {
    if (!navigation.reaches(place_, target)) return false;
    const std::span<const Step> crossed = navigation.probe.crossed();
    if (navigation.filter.highest_cost(navigation.layer, crossed) > navigation.filter.lowest_cost()) return false;
    lay(navigation, crossed, std::array{Leg::to_point(navigation, {crossed.back().region, target})}, Extent::whole);
    return true;
}

void Corridor::head_for(const Navigation& navigation, Vec3 point) {
    const Hit hit = navigation.probe.raycast(place_, point, navigation.filter);
    lay(navigation, navigation.probe.crossed(), std::array{Leg::to_point(navigation, {hit.region, hit.point})},
        Extent::unfinished);
}

// ---- Following it

Corner Corridor::corner(const Navigation& navigation) const {
    return navigation.is_ground() ? funnel(place_.point, legs_.size() - 1) : corner_in_flight(legs_.size() - 1);
}

Corner Corridor::corner_after(const Navigation& navigation, const Corner& before) const {
    return navigation.is_ground() ? funnel(before.point, before.leg - 1) : corner_in_flight(before.leg - 1);
}

/// Regions are convex, so most moves need no cast.
std::optional<Hit> Corridor::within_region(const Navigation& navigation, Vec3 to) const {
    if (place_.region == kNoRegion) return std::nullopt;
    const format::Region region = navigation.layer.region(place_.region);
    if (!(navigation.is_ground() ? holds(region, to) : format::Cell(region).contains(to))) return std::nullopt;
    if (navigation.is_ground()) to.y = format::DetailMesh(region).height_at(to);
    return Hit{.point = to, .region = place_.region};
}

void Corridor::arrive(const Navigation& navigation, const Hit& hit) {
    if (navigation.is_ground()) follow_on_ground(navigation);
    place_ = {hit.region, hit.point};
    stamp_ = navigation.stamp_of(hit.region);
}

Hit Corridor::try_move(const Navigation& navigation, Vec3 to) {
    if (const std::optional<Hit> near = within_region(navigation, to)) {
        place_.point = near->point;
        return *near;
    }
    const Hit hit = navigation.probe.raycast(place_, to, navigation.filter);
    if (hit.is_clear()) arrive(navigation, hit);
    return hit;
}

Hit Corridor::move(const Navigation& navigation, Vec3 to) {
    const Hit hit = try_move(navigation, to);
    if (!hit.is_clear()) arrive(navigation, hit);
    return hit;
}

std::optional<Join> Corridor::link_at(const Navigation& navigation, const Corner& corner) const {
    const Layer& layer = navigation.layer;
    const Leg& leg = legs_[corner.leg];
    if (!navigation.has(leg.region, leg.stamp)) return std::nullopt;

    std::optional<Join> nearest;
    double least_miss = layer.agent.cell / 2;
    for (const format::StoredJoin& stored : layer.joins_from(leg.region)) {
        if (stored.to != leg.link_to || stored.kind == JoinKind::portal) continue;
        const Join join = layer.join(stored);
        const double miss = distance(corner.point, closest_on_segment(join.start_a, join.start_b, corner.point));
        if (miss >= least_miss || !navigation.filter.may_take(layer, stored)) continue;
        nearest = join;
        least_miss = miss;
    }
    return nearest;
}

void Corridor::pass_link(const Navigation& navigation, const Corner& corner, const Place& landing) {
    legs_.resize(corner.leg);
    place_ = landing;
    stamp_ = navigation.stamp_of(landing.region);
    last_sighting_ = landing.point;
}

// ---- Mending it

bool Corridor::shorten(const Navigation& navigation) {
    if (!navigation.is_ground()) return shorten_in_flight(navigation);
    shorten_on_ground(navigation);
    return true;
}

bool Corridor::move_end(const Navigation& navigation, const Place& target) {
    if (extent_ != Extent::whole) return false;
    return navigation.is_ground() ? move_end_on_ground(navigation, target) : move_end_in_flight(navigation, target);
}

Corridor::Damage Corridor::revalidate(const Navigation& navigation) {
    if (navigation.has(place_.region, stamp_))
        return navigation.is_ground() ? revalidate_on_ground(navigation) : revalidate_in_flight(navigation);
    if (navigation.is_ground()) return Damage::lost;

    // Corners do not depend on cells, so any that holds the agent serves.
    const std::optional<Place> place = runtime::locate(navigation.layer, place_.point, 0);
    if (!place) return Damage::lost;
    place_ = *place;
    stamp_ = navigation.stamp_of(place->region);
    return revalidate_in_flight(navigation);
}

}  // namespace navbake::agents
