#include "agents/crowd/links.hpp"

#include "format/joins.hpp"

namespace navbake::agents {
namespace {

/// The point after that many metres; nothing beyond the end.
std::optional<Vec3> point_after(const Crossing& crossing, double way, const Agent& agent) {
    Vec3 latest = crossing.approach;
    for (const Vec3& point : format::arc_of(crossing.join.kind, crossing.start, crossing.end, agent)) {
        const double size = distance(latest, point);
        if (way < size) return lerp(latest, point, way / size);
        way -= size;
        latest = point;
    }
    return std::nullopt;
}

bool is_blocked(std::span<const Neighbour> neighbours, Vec3 move) {
    return std::ranges::any_of(neighbours, [&](const Neighbour& neighbour) {
        // Two that meet on a link would wait for each other.
        const bool is_oncoming = neighbour.body->is_fixed && dot(neighbour.body->wish, move) <= 0;
        return !is_oncoming && dot(move, neighbour.direction) > std::max(neighbour.gap, 0.0) / 2;
    });
}

}  // namespace

void begin_link(Member& member, const Corner& corner, const Navigation& navigation) {
    const std::optional<Join> join = member.corridor.link_at(navigation, corner);
    if (!join) return seat(member, navigation, member.corridor.place());

    const Layer& layer = navigation.layer;
    const Vec3 end = runtime::closest_point(layer.kind, layer.region(join->to), runtime::arrival(*join, corner.point));
    member.crossing = {.join = *join, .approach = member.position, .start = corner.point, .end = end};
    member.corridor.pass_link(navigation, corner, {join->to, end});
    member.progress = {.remaining = member.progress.remaining - distance(corner.point, end)};
    member.inherited.reset();
    member.velocity = member.wish = {};

    const bool needs_game = !member.settings.crosses_links && join->kind != JoinKind::bridge;
    member.state = needs_game ? AgentState::at_link : AgentState::on_link;
}

void cross_link(Member& member, std::span<const Neighbour> neighbours, const Navigation& navigation, double seconds) {
    Crossing& crossing = member.crossing;
    const double travelled = crossing.travelled + member.settings.speed * seconds;
    const std::optional<Vec3> to = point_after(crossing, travelled, navigation.layer.agent);
    const Vec3 move = navigation.way(member.position, to.value_or(crossing.end));
    member.wish = member.bearing = normalized(move);

    if (!format::is_jump(crossing.join.kind) && crossing.waited < kLongestWait && is_blocked(neighbours, move)) {
        member.velocity = {};
        crossing.waited += seconds;
        return;
    }

    crossing.travelled = travelled;
    member.velocity = move / seconds;
    if (member.wish != Vec3{} && !member.settings.turn_rate) member.heading = member.wish;
    if (!to) return land(member);
    member.position = *to;
}

void land(Member& member) {
    member.crossing.waited = 0;
    member.link_ahead.reset();
    member.position = member.corridor.place().point;
    member.state = member.target ? AgentState::moving : AgentState::idle;
}

}  // namespace navbake::agents
