#pragma once
// Exact closest points. Every function accepts degenerate segments and triangles.

#include <optional>

#include "geometry/triangle.hpp"

namespace navbake {

/// How far along the segment from `a` to `b`, from 0 to 1, the point nearest to `p` lies.
constexpr double closest_fraction(Vec3 a, Vec3 b, Vec3 p) {
    const double size = length_squared(b - a);
    return size > 0 ? std::clamp(dot(p - a, b - a) / size, 0.0, 1.0) : 0.0;
}

constexpr Vec3 closest_on_segment(Vec3 a, Vec3 b, Vec3 p) { return lerp(a, b, closest_fraction(a, b, p)); }
/// The same, seen from above. The point is at height zero.
constexpr Vec3 closest_on_flat_segment(Vec3 a, Vec3 b, Vec3 p) { return closest_on_segment(flat(a), flat(b), flat(p)); }

/// The fraction along `a` to `b` at which a route from `from` to `to` that must touch that segment is shortest.
inline double best_fraction(Vec3 a, Vec3 b, Vec3 from, Vec3 to) {
    // Unfolded about the segment's line, the shortest route is straight.
    const double size = length_squared(b - a);
    if (size == 0) return 0;
    const double t_from = dot(from - a, b - a) / size, t_to = dot(to - a, b - a) / size;
    const double off_from = distance(lerp(a, b, t_from), from), off_to = distance(lerp(a, b, t_to), to);
    const double share = off_from > 0 ? off_from / (off_from + off_to) : 0;
    return std::clamp(t_from + (t_to - t_from) * share, 0.0, 1.0);
}

[[nodiscard]] NAVBAKE_API Vec3 closest_on_triangle(const Triangle& triangle, Vec3 p);

/// The distance between the segments `a` to `b` and `c` to `d`.
[[nodiscard]] NAVBAKE_API double segment_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/// The distance between the segment from `a` to `b` and a triangle; zero when they cross.
[[nodiscard]] NAVBAKE_API double segment_distance(Vec3 a, Vec3 b, const Triangle& triangle);

/// How far along the segment it passes through the triangle, from either side.
[[nodiscard]] NAVBAKE_API std::optional<double> crossing(Vec3 a, Vec3 b, const Triangle& triangle);

}  // namespace navbake
