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
               walk::has_room(obstacles, format::lengthened(format::part_of(jump, fractions), extra, agent.cell),
                              wider);
    };
    const double whole = most_that_fits(0, [&](double extra) { return fits({}, extra); });
    return {whole,
            most_that_fits(whole, [&](double extra) { return fits(format::inner_fractions(jump, extra), extra); })};
}

JoinClearance of_bridge(const Join& bridge, const Agent& agent, const TriangleSource& obstacles) {
    const auto fits = [&](double extra) {
        const Join longer = format::lengthened(bridge, extra, agent.cell);
        const Vec3 from = longer.start_a, to = longer.end_a;
        const double radius = agent.radius + extra;
        bool is_clear = true;
        obstacles(Box{min(from, to), max(from, to)}.grown(radius), [&](const Triangle& triangle) {
            is_clear = is_clear && (clip_segment(bounds_of(triangle).grown(radius), from, to).empty() ||
                                    segment_distance(from, to, triangle) >= radius);
        });
        return is_clear;
    };
    return {.whole = most_that_fits(0, fits)};
}

}  // namespace

void measure_joins(blob::Layer& layer, const TriangleSource& obstacles) {
    layer.join_clearances = parallel_map(layer.joins.size(), [&](std::size_t index) -> std::uint32_t {
        const Join& join = layer.joins[index];
        if (format::is_jump(join.kind)) return of_jump(join, layer.agent, obstacles).code();
        return join.kind == JoinKind::bridge ? of_bridge(join, layer.agent, obstacles).code() : 0;
    });
}

}  // namespace navbake::annotate
