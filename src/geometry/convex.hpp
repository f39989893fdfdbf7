// Convex hulls that are given by their points alone. The points may be flat, in line or repeated.
#pragma once

#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace navbake {

/// Whether the hulls of two sets of points come within `reach` of each other. Where rounding leaves that open, they do.
[[nodiscard]] NAVBAKE_API bool hulls_are_within(std::span<const Vec3> a, std::span<const Vec3> b, double reach);

/// The corners, at a height of zero, of the part of a hull between two heights as it is seen from above. They run
/// counter-clockwise, and there are none if the hull has no such part.
[[nodiscard]] NAVBAKE_API std::vector<Vec3> footprint_between(std::span<const Vec3> points, double lowest,
                                                              double highest);

/// The points that are corners of their hull seen from above, counter-clockwise.
[[nodiscard]] NAVBAKE_API std::vector<Vec3> flat_hull(std::vector<Vec3> points);

}  // namespace navbake
