#pragma once

#include <limits>

#include "geometry/vec.hpp"

#include "geometry/push_macros.h"

namespace navbake {

/// An axis-aligned box. The default one holds nothing, and grows with `add`.
template <class T>
struct BoxOf {
    using Point = Vector3<T>;

    Point lo = Point::all(std::numeric_limits<T>::max());
    Point hi = Point::all(std::numeric_limits<T>::lowest());

    friend constexpr auto operator<=>(const BoxOf&, const BoxOf&) = default;

    constexpr void add(Point p) {
        lo = min(lo, p);
        hi = max(hi, p);
    }
    constexpr void add(const BoxOf& b) {
        lo = min(lo, b.lo);
        hi = max(hi, b.hi);
    }

    [[nodiscard]] constexpr bool empty() const { return lo.x > hi.x || lo.y > hi.y || lo.z > hi.z; }
    [[nodiscard]] constexpr bool has_volume() const { return lo.x < hi.x && lo.y < hi.y && lo.z < hi.z; }
    [[nodiscard]] constexpr Point size() const { return hi - lo; }
    [[nodiscard]] constexpr Point centre() const { return (lo + hi) / 2; }
    [[nodiscard]] constexpr double volume() const { return double(size().x) * double(size().y) * double(size().z); }
    [[nodiscard]] constexpr BoxOf grown(T by) const { return {lo - Point::all(by), hi + Point::all(by)}; }
    [[nodiscard]] constexpr BoxOf moved(Point by) const { return {lo + by, hi + by}; }
    [[nodiscard]] constexpr Point clamp(Point p) const { return min(max(p, lo), hi); }

    /// Bit 0 of `index` picks the high side in x, bit 1 in y, bit 2 in z.
    [[nodiscard]] constexpr Point corner(int index) const {
        return {(index & 1) != 0 ? hi.x : lo.x, (index & 2) != 0 ? hi.y : lo.y, (index & 4) != 0 ? hi.z : lo.z};
    }

    // The faces count as part of the box in these three.
    [[nodiscard]] constexpr bool contains(Point p) const { return touches({p, p}); }
    [[nodiscard]] constexpr bool contains(const BoxOf& b) const { return contains(b.lo) && contains(b.hi); }
    [[nodiscard]] constexpr bool touches(const BoxOf& b) const {
        return lo.x <= b.hi.x && b.lo.x <= hi.x && lo.y <= b.hi.y && b.lo.y <= hi.y && lo.z <= b.hi.z && b.lo.z <= hi.z;
    }

    friend constexpr BoxOf intersection(const BoxOf& a, const BoxOf& b) { return {max(a.lo, b.lo), min(a.hi, b.hi)}; }
};

using Box = BoxOf<double>;
/// A box between lattice points. As a set of voxels it holds those from `lo` up to, but without, `hi`.
using IntBox = BoxOf<std::int32_t>;

constexpr Box to_box(const IntBox& box) { return {to_vec(box.lo), to_vec(box.hi)}; }
constexpr double distance_squared(const Box& box, Vec3 p) { return length_squared(box.clamp(p) - p); }

/// Whether two disjoint boxes meet in a rectangle, rather than in a line, a point or not at all.
constexpr bool share_face(const IntBox& a, const IntBox& b) {
    const IntBox contact = intersection(a, b);
    const Int3 size = contact.size();
    return !contact.empty() && int{size.x > 0} + int{size.y > 0} + int{size.z > 0} == 2;
}

/// The part of a segment between two fractions of its length.
struct Interval {
    double enter = 0, leave = 1;

    [[nodiscard]] constexpr bool empty() const { return enter > leave; }

    /// Keeps the part where `start + slope * t <= 0`.
    constexpr void keep_below(double start, double slope) {
        if (slope > 0) {
            leave = std::min(leave, -start / slope);
        } else if (slope < 0) {
            enter = std::max(enter, -start / slope);
        } else if (start > 0) {
            leave = -1;
        }
    }
};

/// The part of the segment from `a` to `b` that lies in `box`.
constexpr Interval clip_segment(const Box& box, Vec3 a, Vec3 b) {
    Interval inside;
    for (int axis = 0; axis < 3; ++axis) {
        inside.keep_below(a[axis] - box.hi[axis], b[axis] - a[axis]);
        inside.keep_below(box.lo[axis] - a[axis], a[axis] - b[axis]);
    }
    return inside;
}

}  // namespace navbake

#include "geometry/pop_macros.h"
