#pragma once

#include "scene/scene_graph.hpp"

namespace navbake::scene {

/// Appends the n - 2 triangles of a face with n corners, which may be concave, bent, or bridged to holes. Points and
/// lines give none. Every edge of the face becomes the edge of a triangle, so a closed mesh stays closed.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<IndexedTriangle>& faces);

}  // namespace navbake::scene
