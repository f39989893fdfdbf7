#pragma once
// Small scenes, and the flight stages run on them in order.

#include "blob/model.hpp"
#include "fly/flood.hpp"

namespace navbake::test {

using Mesh = std::vector<Triangle>;

[[nodiscard]] Mesh operator+(Mesh a, const Mesh& b);
[[nodiscard]] Mesh moved(Mesh mesh, Vec3 by);
/// Turns `mesh` about the origin, so that its Z axis points along `direction`.
[[nodiscard]] Mesh turned(Mesh mesh, Vec3 direction);
/// A closed ball of 512 triangles round the origin.
[[nodiscard]] Mesh ball(double radius);
/// A sheet through the origin that faces along Z and has no end in sight, with a square hole in the middle.
[[nodiscard]] Mesh wall_with_hole(double width);

[[nodiscard]] fly::FreeSpace free_space(const voxel::Grid& grid, const Mesh& mesh, double radius);
[[nodiscard]] blob::Piece cells_of(const voxel::Grid& grid, const Mesh& mesh, double radius);

[[nodiscard]] std::uint32_t count_components(const Lists<std::uint32_t>& links);
[[nodiscard]] double volume_of(std::span<const IntBox> boxes);
[[nodiscard]] double distance_to(const Mesh& mesh, Vec3 p);

}  // namespace navbake::test
