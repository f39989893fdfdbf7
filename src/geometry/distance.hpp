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

[[nodiscard]] Vec3 closest_on_triangle(const Triangle& triangle, Vec3 p);

/// The distance between the segments `a` to `b` and `c` to `d`.
[[nodiscard]] double segment_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/// The distance between the segment from `a` to `b` and a triangle; zero when they cross.
[[nodiscard]] double segment_distance(Vec3 a, Vec3 b, const Triangle& triangle);

/// How far along the segment it passes through the triangle, from either side.
[[nodiscard]] std::optional<double> crossing(Vec3 a, Vec3 b, const Triangle& triangle);

}  // namespace navbake
