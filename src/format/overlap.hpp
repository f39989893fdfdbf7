#pragma once

#include "format/cell.hpp"
#include "geometry/polytope.hpp"

namespace navbake::format {

/// In cells: how far apart rounding may put two cells that touch.
constexpr double kTouching = tolerance::kTransform;

/// What two flight cells have in common, in the lattice of the first. It is flat where they only touch.
[[nodiscard]] NAVBAKE_API Polytope overlap_of(const CellShape& a, const CellShape& b, const Transform& a_to_b);
[[nodiscard]] NAVBAKE_API Polytope overlap_of(const Region& a, const Region& b);

}  // namespace navbake::format
