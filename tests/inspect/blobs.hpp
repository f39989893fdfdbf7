#pragma once
// Layers made by hand, whose every number is known.

#include "blob/file.hpp"
#include "blob/model.hpp"

namespace navbake::test {

/// Square polygons of 2 m at height 0, for an agent of radius 0.5. Row z of the plan runs along X.
/// A `#` is floor, a `~` is floor of the area type `water`, and anything else is none.
[[nodiscard]] blob::Model floor_plan(const std::vector<std::string>& rows);

/// Flight cells on a lattice of 1 m, linked where they share a face, for an agent of radius 0.5.
[[nodiscard]] blob::Model flight_boxes(const std::vector<IntBox>& boxes);

/// Three waypoints along X, 1 m apart and linked in a row.
[[nodiscard]] blob::Model waypoint_row();

[[nodiscard]] blob::File file_of(const blob::Model& model);

}  // namespace navbake::test
