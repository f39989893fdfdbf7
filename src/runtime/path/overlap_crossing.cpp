#include "runtime/path/overlap_crossing.hpp"

#include "format/overlap.hpp"
#include "geometry/distance.hpp"

namespace navbake::runtime {

namespace {

/// Narrows `inside` to a cell that is wider by about `slack` cells. It is quicker than making a `Cell` to clip with.
void keep_within(const format::Region& cell, Vec3 from, Vec3 to, double slack, Interval& inside) {
    // The normal of a cut is at least this long.
    constexpr double kShortestNormal = 73;
    const IntBox box = cell.piece().boxes[cell.index].value();
    const Vec3 start = cell.frame.to_lattice(from), way = cell.frame.to_lattice.direction(to - from);
    for (int axis = 0; axis < 3; ++axis) {
        inside.keep_below(start[axis] - box.hi[axis] - slack, way[axis]);
        inside.keep_below(box.lo[axis] - slack - start[axis], -way[axis]);
    }
    if (inside.empty()) return;
    for (const Cut& cut : cell.piece().cuts_of(cell.index)) {
        const Plane plane = cut.plane(box);
        inside.keep_below(plane.excess(start) - slack * kShortestNormal, dot(plane.normal, way));
    }
}

Vec3 clamped_to(const format::Region& cell, Vec3 p) {
    return cell.frame.to_layer(to_box(cell.piece().boxes[cell.index].value()).clamp(cell.frame.to_lattice(p)));
}

}  // namespace

Interval within_both(const format::Region& a, const format::Region& b, Vec3 from, Vec3 to) {
    Interval inside;
    keep_within(b, from, to, format::kTouching, inside);
    if (!inside.empty()) keep_within(a, from, to, tolerance::kClipping, inside);
    return inside;
}

Vec3 short_crossing(const format::Layer& layer, const Join& portal, Vec3 from, Vec3 to) {
    const format::Region a = layer.region(portal.from), b = layer.region(portal.to);
    if (const Interval straight = within_both(a, b, from, to); !straight.empty()) return lerp(from, to, straight.enter);

    const Vec3 start = lerp(portal.start_a, portal.start_b, best_fraction(portal.start_a, portal.start_b, from, to));
    // From there it moves towards the line, along the sides of the two boxes.
    Vec3 target = start;
    for (int round = 0; round < 2; ++round) {
        const double before = distance(from, target), after = distance(target, to);
        target = clamped_to(a, clamped_to(b, lerp(from, to, before > 0 ? before / (before + after) : 0)));
    }
    const Interval towards = within_both(a, b, start, target);
    return towards.empty() ? start : lerp(start, target, towards.leave);
}

}  // namespace navbake::runtime
