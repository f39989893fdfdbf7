#pragma once
// Where an authored link ends in flight.

#include <functional>

#include "format/cell.hpp"

namespace navbake::fly {

/// Whether a ball of that radius, swept between two points, touches no obstacle.
using IsClear = std::function<bool(Vec3 from, Vec3 to, double radius)>;

/// How far from its marker the end of a link may lie, in metres.
[[nodiscard]] double link_reach(double radius, double cell);

/// Whether no obstacle lies between a marker and a point. The marker may be on a floor or on a wall.
[[nodiscard]] bool is_in_sight(Vec3 marker, Vec3 point, const IsClear& is_clear);

/// Whether the straight line is blocked, but the way up from the lower end and then across is not.
[[nodiscard]] bool cuts_a_corner(Vec3 a, Vec3 b, double radius, const IsClear& is_clear);

/// The point a little inside a cell that is nearest to a marker. Both are in the cell's lattice.
[[nodiscard]] Vec3 link_end_in(const format::CellShape& cell, Vec3 marker);

}  // namespace navbake::fly
