#include "agents/crowd/member.hpp"

namespace navbake::agents {
namespace {

/// A target may move by this share of the way that is left, and by this many radii, before it is searched for again.
constexpr double kDriftShare = 0.25, kDriftRadii = 8;
/// In default snaps: how far an agent that an edit has covered is moved to get out.
constexpr double kFurthestEscape = 8;

/// Whether the corridor now leads to the target.
bool go_straight(Member& member, const Navigation& navigation, const std::optional<Place>& goal) {
    if (!goal || !member.corridor.take_line(navigation, goal->point)) return false;
    member.progress.restart(length(navigation.way(member.corridor.place().point, goal->point)));
    member.drift = 0;
    member.need = Need::none;
    return true;
}

}  // namespace

std::optional<Place> goal_of(const Member& member) {
    const Layer& layer = member.space->layer;
    return runtime::locate(layer, layer.from_input(*member.target), runtime::default_snap(layer));
}

void retarget(Member& member, const Navigation& navigation, Vec3 target) {
    const std::optional<Vec3> before = std::exchange(member.target, target);
    if (before == target || member.state == AgentState::off_mesh) return;

    const std::optional<Place> goal = goal_of(member);
    const double moved = before ? distance(*before, target) : kHuge;
    const double allowed = kDriftShare * member.progress.remaining + kDriftRadii * navigation.size();
    const Vec3 position = member.corridor.place().point, end = member.corridor.end();
    member.searches_alone = false;

    if (goal && moved <= allowed && member.need != Need::urgent && member.corridor.move_end(navigation, *goal)) {
        const double further = distance(position, goal->point) - distance(position, end);
        member.progress.restart(std::max(member.progress.remaining + further, distance(position, goal->point)));
        member.drift += moved;
        if (member.drift > allowed && !go_straight(member, navigation, goal)) member.ask(Need::refresh);
    } else if (!go_straight(member, navigation, goal)) {
        // The old corridor serves meanwhile, unless it leads somewhere else altogether.
        if (moved > allowed) member.corridor.reset(navigation, member.corridor.place());
        member.ask(Need::urgent);
    }

    member.progress.has_arrived = false;
    if (moved > allowed) {
        member.progress = {.remaining = member.progress.remaining};
        member.quarrel = 0;
        member.precedence = dot(navigation.layer.from_input(target) - position, kSkew);
    }
    if (!member.is_on_link() && moved > navigation.size())
        member.state = member.corridor.extent() == Extent::unfinished ? AgentState::searching : AgentState::moving;
}

void seat(Member& member, const Navigation& navigation, const Place& place) {
    member.corridor.reset(navigation, place);
    member.position = place.point;
    member.velocity = {};
    member.state = AgentState::idle;
    member.need = Need::none;
    if (const std::optional<Vec3> target = std::exchange(member.target, std::nullopt))
        retarget(member, navigation, *target);
}

void revalidate(Member& member, const Navigation& navigation) {
    Corridor& corridor = member.corridor;
    const Vec3 corner = corridor.corner(navigation).point;
    const bool was_off_mesh = member.state == AgentState::off_mesh;
    const Corridor::Damage damage = was_off_mesh ? Corridor::Damage::lost : corridor.revalidate(navigation);
    member.searches_alone = false;

    if (damage == Corridor::Damage::lost) {
        const Layer& layer = navigation.layer;
        const Vec3 point = member.is_on_link() ? member.crossing.end : member.position;
        const std::optional<Place> place =
            runtime::locate(layer, point, kFurthestEscape * runtime::default_snap(layer));
        if (!place) {
            member.state = AgentState::off_mesh;
            member.velocity = {};
            member.need = Need::none;
            return;
        }
        if (was_off_mesh) return seat(member, navigation, *place);

        corridor.reset(navigation, *place);
        if (member.target) corridor.head_for(navigation, corner);
        (member.is_on_link() ? member.crossing.end : member.position) = place->point;
    }

    if (!member.target) return corridor.reset(navigation, corridor.place());
    if (damage != Corridor::Damage::none) {
        if (!go_straight(member, navigation, goal_of(member))) member.ask(Need::urgent);
        return;
    }
    // The change may have opened a better way, or the place of a target that was covered.
    const double off_target = distance(navigation.layer.to_input(corridor.end()), *member.target);
    if (member.state != AgentState::arrived || off_target > navigation.size()) member.ask(Need::refresh);
}

void change_space(Member& member, const Space& space) {
    const Layer &from = member.space->layer, &to = space.layer;
    member.space = &space;
    if (from.upright == to.upright) return;

    Crossing& link = member.crossing;
    for (Vec3* point : {&member.position, &member.velocity, &member.heading, &link.approach, &link.start, &link.end})
        *point = to.from_input(from.to_input(*point));
    member.velocity = flat(member.velocity);
    member.heading = normalized(flat(member.heading));
}

}  // namespace navbake::agents
