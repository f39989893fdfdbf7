#pragma once

#include "scene/scene_graph.hpp"

namespace navbake::scene {

/// Appends the n - 2 triangles of a face with n corners, which may be concave, bent, or bridged to holes. Points and
/// lines give none. Every edge of the face becomes the edge of a triangle, so a closed mesh stays closed.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<IndexedTriangle>& faces);

/// The corners of a closed outline.
using Ring = std::vector<std::uint32_t>;

/// One face for `triangulate`, whose outline runs out to each hole, round it and back. Holes may wind either way.
[[nodiscard]] Ring bridge_holes(std::span<const Vec3> vertices, Ring outline, std::vector<Ring> holes);

}  // namespace navbake::scene
