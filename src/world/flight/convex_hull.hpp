#pragma once

#include <span>
#include <vector>

#include "geometry/polygon.hpp"
#include "geometry/triangle.hpp"

namespace navbake::world::flight {

/// A closed mesh round at least one point. Points in a plane or on a line give one that is a millimetre thick.
[[nodiscard]] std::vector<Triangle> convex_hull(std::span<const Vec3> points);

constexpr int kMostKeepoutPlanes = 48;

/// Few planes with unit normals, each `radius` from the hull of `points`. What they enclose reaches no more than
/// `allowance` beyond the radius, unless that takes more than `kMostKeepoutPlanes`.
[[nodiscard]] std::vector<Plane> planes_round(std::span<const Vec3> points, double radius, double allowance);

}  // namespace navbake::world::flight
