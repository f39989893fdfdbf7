#pragma once

#include "blob/model.hpp"
#include "fly/flood.hpp"

namespace navbake::fly {

/// Turns boxes of free voxels into far fewer cells, each a box with cuts that follow the slopes of the geometry.
/// `triangles` and `radius` are in voxels, and every box of `space` must keep the radius from them.
///
/// - Every point of every cell keeps the radius too.
/// - Each connected part of `space` becomes one connected set of cells.
/// - Only points within the radius and two voxels of a triangle are given up.
/// - Boxes may overlap, as on the two sides of a slanted wall. Now and then so do the cells themselves.
/// - Linked cells share a face with real area. The result does not depend on the thread count.
[[nodiscard]] blob::Piece cut_cells(FreeSpace space, std::span<const Triangle> triangles, double radius);

}  // namespace navbake::fly
