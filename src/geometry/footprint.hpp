#pragma once
// Convex polygons seen from above, where Y is up. They may have either winding, and be as little as a point.

#include "geometry/polygon.hpp"
#include "geometry/triangle.hpp"

namespace navbake {

/// The part of a triangle between two heights.
[[nodiscard]] NAVBAKE_API Polygon between_heights(const Triangle& triangle, double lowest, double highest);

[[nodiscard]] NAVBAKE_API Polygon part_in(const Box& box, Polygon polygon);

/// Zero where they overlap. No polygon may be empty.
[[nodiscard]] NAVBAKE_API double footprint_distance(const Polygon& polygon, Vec3 p);
[[nodiscard]] NAVBAKE_API double footprint_distance(const Polygon& a, const Polygon& b);

/// The point of a surface that is nearest to `p` seen from above. The triangles face up, and there is at least one.
[[nodiscard]] NAVBAKE_API Vec3 closest_from_above(std::span<const Triangle> surface, Vec3 p);

}  // namespace navbake
