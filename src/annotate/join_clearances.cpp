#include "annotate/join_clearances.hpp"

#include "format/joins.hpp"
#include "geometry/distance.hpp"
#include "support/parallel.hpp"
#include "walk/links/links.hpp"

namespace navbake::annotate {
namespace {

using format::JoinClearance;

/// The largest multiple of the stored step for which `fits(extra)` holds, from `known` on. It doubles and then bisects,
/// so that a wide agent's many triangles are looked at only where there is room.
template <class Fits>
double most_that_fits(double known, Fits&& fits) {
    constexpr int kFirstStride = 8, kEnd = 256;
    int good = round_to_int(known / JoinClearance::kStep), bad = kEnd;
    for (int stride = kFirstStride; bad - good > 1; stride *= 2) {
        const int tried = bad == kEnd ? std::min(good + stride, kEnd - 1) : (good + bad) / 2;
        (fits(tried * JoinClearance::kStep) ? good : bad) = tried;
    }
    return good * JoinClearance::kStep;
}

JoinClearance of_jump(const Join& jump, const Agent& agent, const TriangleSource& obstacles) {
    const auto fits = [&](Interval fractions, double extra) {
        Agent wider = agent;
        wider.radius += extra;
        return !fractions.empty() &&
               walk::has_room(obstacles, format::lengthened(format::part_of(jump, fractions), extra), wider);
    };
    const double whole = most_that_fits(0, [&](double extra) { return fits({}, extra); });
    return {whole,
            most_that_fits(whole, [&](double extra) { return fits(format::inner_fractions(jump, extra), extra); })};
}

JoinClearance of_bridge(const Join& bridge, double radius, const TriangleSource& obstacles) {
    const Vec3 from = bridge.start_a, to = bridge.end_a;
    double nearest = radius + JoinClearance::kMost;
    obstacles(Box{min(from, to), max(from, to)}.grown(nearest), [&](const Triangle& triangle) {
        if (!clip_segment(bounds_of(triangle).grown(nearest), from, to).empty())
            nearest = std::min(nearest, segment_distance(from, to, triangle));
    });
    return {.whole = std::floor(std::max(nearest - radius, 0.0) / JoinClearance::kStep) * JoinClearance::kStep};
}

}  // namespace

void measure_joins(blob::Layer& layer, const TriangleSource& obstacles) {
    layer.join_clearances = parallel_map(layer.joins.size(), [&](std::size_t index) -> std::uint32_t {
        const Join& join = layer.joins[index];
        if (format::is_jump(join.kind)) return of_jump(join, layer.agent, obstacles).code();
        return join.kind == JoinKind::bridge ? of_bridge(join, layer.agent.radius, obstacles).code() : 0;
    });
}

}  // namespace navbake::annotate
