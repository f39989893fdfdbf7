#pragma once
// Where a flight passes between two cells that a portal joins. It may do so anywhere that both cells hold, and the
// portal's own stretch is one segment of that.

#include "format/layer.hpp"

namespace navbake::runtime {

/// The fractions of the line from `from` to `to` that both cells hold.
[[nodiscard]] NAVBAKE_API Interval within_both(const format::Region& a, const format::Region& b, Vec3 from, Vec3 to);

/// A point of both cells by which the way from `from` to `to` is short. It is quick, and exact if the straight line
/// serves.
[[nodiscard]] NAVBAKE_API Vec3 short_crossing(const format::Layer& layer, const Join& portal, Vec3 from, Vec3 to);

}  // namespace navbake::runtime
