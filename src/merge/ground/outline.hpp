#pragma once
// Walk polygons of a model, in layer space.

#include "blob/model.hpp"
#include "geometry/footprint.hpp"

namespace navbake::merge {

[[nodiscard]] Polygon outline_of(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index);

/// The triangles that follow the floor.
[[nodiscard]] std::vector<Triangle> surface_of(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index);

/// A point near the middle of the polygon.
[[nodiscard]] Vec3 point_on_floor(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index);

}  // namespace navbake::merge
