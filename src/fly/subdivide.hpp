#pragma once

#include <functional>

#include "blob/model.hpp"

namespace navbake::fly {

/// Says whether a cell of a frame is to be replaced, and if so appends the disjoint boxes that take its place.
using CellDivider = std::function<bool(std::uint32_t cell, std::vector<IntBox>& boxes)>;

/// Removes the cells that are replaced in the frames from `first_frame` on, and adds their parts, with the same cuts,
/// in a derived frame on the same lattice. Seams link those to the cells that stay. `divider_for` is called for each
/// frame, on any thread. The frames must have no seams, joins or removed cells yet.
void subdivide_cells(blob::Layer& layer, std::size_t first_frame,
                     const std::function<CellDivider(const blob::Frame&)>& divider_for);

}  // namespace navbake::fly
