#pragma once
// Splits convex polygons along the lines of a lattice. x and z are whole steps, and y is in metres.

#include <functional>

#include "geometry/polygon.hpp"

namespace navbake::sectors {

struct Corner {
    Vec3 at;
    /// Whether the edge that starts here leads to another polygon.
    bool is_open = false;
};

/// Counter-clockwise from above.
using Outline = std::vector<Corner>;

/// The convex part of `outline` below, or else above, the line where `axis` has this value. It is empty if rounding
/// leaves it no area. A new corner on a wall is rounded inwards. One on an open edge is the nearest point, which the
/// neighbour gets too, unless that would make a dent. `height_at` gives the heights of new corners.
[[nodiscard]] Outline half_of(const Outline& outline, int axis, double line, bool is_below,
                              const std::function<double(Vec3)>& height_at);

}  // namespace navbake::sectors
