#pragma once
// What is left of one cell of a part, or of one tile, among the bodies round it.

#include <optional>

#include "world/flight/body.hpp"
#include "world/flight/remainder.hpp"

namespace navbake::world::flight {

/// Nothing if the cell stays as it is. The result depends only on the bodies whose cores pass `CoreTest` for the cell.
[[nodiscard]] std::optional<Remainder> carve_cell(const Body& owner, const format::Region& cell, const Bodies& bodies,
                                                  double radius);

/// The open space in a box of a lattice.
[[nodiscard]] Remainder carve_tile(const Transform& to_layer, const IntBox& box, const Bodies& bodies, double radius);

}  // namespace navbake::world::flight
