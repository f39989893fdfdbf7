#pragma once

#include "geometry/vec.hpp"

namespace navbake::runtime {

/// One end of a way across a border, and the price of a metre on its side.
struct PricedPoint {
    Vec3 point;
    double price;
};

/// The fraction of the segment from `a` to `b` by which the way between two points is cheapest: Snell's law.
[[nodiscard]] NAVBAKE_API double cheapest_fraction(Vec3 a, Vec3 b, const PricedPoint& from, const PricedPoint& to);

}  // namespace navbake::runtime
