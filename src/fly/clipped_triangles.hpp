#pragma once

#include "geometry/triangle.hpp"
#include "support/lists.hpp"

namespace navbake::fly {

/// The geometry round one box. Lengths are voxels.
struct ClippedTriangles {
    /// The triangles whose fringe may reach the box, by index.
    std::vector<std::uint32_t> nearby;
    /// Convex parts of triangles. What they leave out is further than the radius from the box.
    Lists<Vec3> polygons;
    /// For each polygon. Zero where its triangle is degenerate.
    std::vector<Vec3> normals;
    std::vector<double> areas;
};

/// Looks only at the triangles whose indices are in `candidates`, and keeps their order.
[[nodiscard]] ClippedTriangles clip_triangles(const IntBox& box, std::span<const Triangle> triangles,
                                              std::span<const std::uint32_t> candidates, double radius);

}  // namespace navbake::fly
