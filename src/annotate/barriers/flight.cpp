// What stops a flying agent on one line: a wall across it, or the rim of an opening.

#include "annotate/barriers/stages.hpp"
#include "geometry/distance.hpp"

namespace navbake::annotate {
namespace {

/// The most moves that centre a line in its opening, and the shortest of them, in cells.
constexpr int kMostMoves = 24;
constexpr double kShortestMove = 1.0 / 32;
/// Alternating projections between a line and a triangle.
constexpr int kProjections = 16;

struct Clearance {
    double metres = kHuge;
    Triangle nearest;

    friend auto operator<=>(const Clearance&, const Clearance&) = default;
};

Clearance clearance_of(const Nearby& nearby, Vec3 a, Vec3 b) {
    Clearance least;
    for (const SourceTriangle& triangle : nearby)
        least = std::min(least, {segment_distance(a, b, triangle.corners), triangle.corners});
    return least;
}

/// The first wall on the line or, without one, the first blocked volume.
std::optional<Barrier> first_hit(const Nearby& nearby, Vec3 a, Vec3 b) {
    std::optional<std::pair<bool, double>> first;
    for (const SourceTriangle& triangle : nearby) {
        const std::optional<double> fraction = crossing(a, b, triangle.corners);
        if (fraction && (!first || std::pair(triangle.is_blocked, *fraction) < *first))
            first = {triangle.is_blocked, *fraction};
    }
    if (!first) return std::nullopt;
    const auto [is_blocked, fraction] = *first;
    return Barrier{a, b, lerp(a, b, fraction), distance(a, b), is_blocked ? BarrierCause::blocked : BarrierCause::wall};
}

/// Moves the line sideways while that takes it further from the source, and returns by how much. No move is longer than
/// the clearance, so the line never passes through a wall.
Vec3 centring_offset(const Agent& agent, const Nearby& nearby, Vec3 a, Vec3 b) {
    const Vec3 ahead = normalized(b - a);
    const Vec3 side = normalized(cross(ahead, std::abs(ahead.y) < 0.5 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    const Vec3 up = cross(ahead, side);
    const std::array directions{side, -side, up, -up, side + up, side - up, up - side, -side - up};
    Vec3 offset;
    double clearance = clearance_of(nearby, a, b).metres, step = agent.cell;
    for (int move = 0; move < kMostMoves && step >= kShortestMove * agent.cell; ++move) {
        const Vec3 start = offset;
        const double safe_step = std::min(step, clearance);
        for (const Vec3& direction : directions) {
            const Vec3 tried = start + normalized(direction) * safe_step;
            if (length(tried) > open_width(agent) / 2) continue;
            const double found = clearance_of(nearby, a + tried, b + tried).metres;
            if (found <= clearance + tolerance::kContact) continue;
            clearance = found;
            offset = tried;
        }
        if (offset == start) step = safe_step / 2;
    }
    return offset;
}

}  // namespace

Crossing classify_in_flight(const Agent& agent, const Nearby& nearby, Vec3 a, Vec3 b) {
    if (const std::optional<Barrier> hit = first_hit(nearby, a, b)) return {*hit};
    const Vec3 offset = centring_offset(agent, nearby, a, b);
    const Clearance clearance = clearance_of(nearby, a + offset, b + offset);
    if (clearance.metres == kHuge) return {};
    Vec3 at = lerp(a, b, 0.5) + offset;
    for (int i = 0; i < kProjections; ++i)
        at = closest_on_segment(a + offset, b + offset, closest_on_triangle(clearance.nearest, at));
    const double width = 2 * clearance.metres;
    if (width < agent.cell / 2) return {{a, b, at, distance(a, b), BarrierCause::wall}};
    return {{a, b, at, std::min(width, open_width(agent)), BarrierCause::width}};
}

}  // namespace navbake::annotate
