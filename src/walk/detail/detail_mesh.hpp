#pragma once
// The detail mesh: extra vertices and triangles within each polygon, which follow the floor's height.

#include "walk/polymesh/poly_mesh.hpp"

namespace navbake::walk {

/// Adds height detail wherever the corners alone miss the floor, and splits the polygons that need too much of it.
void build_detail_mesh(PolyMesh& mesh, const RegionSet& ground, const GridSettings& grid, Steps& steps);

/// Splits polygons into halves of similar area. Returns the halves, and those of neighbours that had to split too.
/// None of them has detail.
[[nodiscard]] std::vector<std::uint32_t> split_polys(PolyMesh& mesh, const RegionSet& ground,
                                                     std::span<const std::uint32_t> polys);

}  // namespace navbake::walk
