#pragma once
// Convex holes, and what they leave of convex polygons. Everything is seen from above.

#include <vector>

#include "geometry/polygon.hpp"

namespace navbake::runtime {

/// An upright convex prism.
using Hole = std::vector<Plane>;

/// The corners of a hole lie up to this many times its reach away.
constexpr double kHoleExcess = 1.09;

/// Encloses everything within `reach` of the points. Among its sides is one for
/// each of `normals`, which are level and of unit length. Holes along a wall leave few corners if they share sides.
[[nodiscard]] Hole hole_round(std::span<const Vec3> points, std::span<const Vec3> normals, double reach);

/// Encloses everything in `limits` that is within `reach` of `box`.
[[nodiscard]] Hole hole_round(const Box& box, double reach, const Box& limits);

[[nodiscard]] Polygon clipped(Polygon polygon, std::span<const Plane> planes);

/// False for what is only a line, but for rounding.
[[nodiscard]] bool has_width(const Polygon& polygon);

/// Appends convex polygons that make up `polygon` less `hole`.
void subtract(Polygon polygon, const Hole& hole, std::vector<Polygon>& parts);

/// Replaces each two disjoint polygons whose union is convex by that union, until there are no such two.
void merge_convex(std::vector<Polygon>& parts);

/// The fractions of a segment that lie in a polygon.
[[nodiscard]] Interval clip(const Polygon& polygon, Vec3 a, Vec3 b);

}  // namespace navbake::runtime
