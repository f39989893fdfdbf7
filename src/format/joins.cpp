#include "format/joins.hpp"

#include "geometry/tolerances.hpp"

namespace navbake::format {
namespace {

/// The part of a drop that is level, beyond two radii, in cells. A wall is moved in by less than this.
constexpr double kLevelCells = 3;

Arc drop_of(Vec3 top, Vec3 foot, const Agent& agent) {
    const double span = std::max(flat_distance(top, foot), tolerance::kArithmetic);
    const double level = std::min(1.0, (2 * agent.radius + kLevelCells * agent.cell) / span);
    Arc arc{top};
    for (std::size_t i = 1; i < arc.size(); ++i) {
        const double time = double(i - 1) / double(arc.size() - 2);
        arc[i] = lerp(top, foot, level + (1 - level) * time);
        arc[i].y = top.y + (foot.y - top.y) * time * time;
    }
    return arc;
}

/// How far a stretch must move along `heading` to be `extra` from its own line, but no more than twice that.
Vec3 shift_of(Vec3 a, Vec3 b, Vec3 heading, double extra) {
    const double sine = a == b ? 1 : std::abs(turn({}, normalized(flat(b - a)), heading));
    return heading * (extra / std::max(sine, 0.5));
}

}  // namespace

Join part_of(Join join, Interval fractions) {
    if (fractions.enter == 0 && fractions.leave == 1) return join;
    const Join whole = join;
    join.start_a = lerp(whole.start_a, whole.start_b, fractions.enter);
    join.start_b = lerp(whole.start_a, whole.start_b, fractions.leave);
    join.end_a = lerp(whole.end_a, whole.end_b, fractions.enter);
    join.end_b = lerp(whole.end_a, whole.end_b, fractions.leave);
    return join;
}

Arc arc_of(JoinKind kind, Vec3 start, Vec3 end, const Agent& agent) {
    if (kind == JoinKind::jump_down) return drop_of(start, end, agent);
    Arc arc;
    if (kind == JoinKind::mantle) {
        std::ranges::reverse_copy(drop_of(end, start, agent), arc.begin());
        return arc;
    }
    const double gap = kind == JoinKind::jump_across ? std::max(flat_distance(start, end) - 2 * agent.radius, 0.0) : 0;
    for (std::size_t i = 0; i < arc.size(); ++i) {
        const double time = double(i) / double(arc.size() - 1);
        arc[i] = lerp(start, end, time) + Vec3{0, gap * time * (1 - time), 0};
    }
    return arc;
}

Join lengthened(Join join, double extra, double cell) {
    const Vec3 way = join.end_a - join.start_a;
    const auto shift = [&](Vec3 a, Vec3 b) {
        return is_jump(join.kind) ? shift_of(a, b, normalized(flat(way)), extra) : normalized(way) * (extra + 2 * cell);
    };
    const Vec3 back = shift(join.start_a, join.start_b), ahead = shift(join.end_a, join.end_b);
    join.start_a -= back;
    join.start_b -= back;
    join.end_a += ahead;
    join.end_b += ahead;
    return join;
}

Interval inner_fractions(const Join& join, double extra) {
    const double width = std::min(flat_distance(join.start_a, join.start_b), flat_distance(join.end_a, join.end_b));
    const double share = extra / std::max(width, tolerance::kArithmetic);
    return {share, 1 - share};
}

}  // namespace navbake::format
