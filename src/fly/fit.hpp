#pragma once
// Fitting cut cells to the triangles beside them.

#include <optional>
#include "fly/fringe.hpp"
#include "format/types.hpp"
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

/// Free voxels that are to become one cell.
struct VoxelGroup {
    std::span<const IntBox> boxes;
    IntBox bounds;
    /// Voxels that no cut may enter, though they lie in the fringe.
    std::span<const IntBox> pins;
};

/// At most `kMaxCuts` cuts that keep the group's bounds `radius` voxels from `geometry`, and take nothing from the
/// group but fringe. They always leave some volume. The search is greedy, so it may miss an answer.
[[nodiscard]] std::optional<std::vector<Cut>> fit_cuts(const VoxelGroup& voxels, const ClippedTriangles& geometry,
                                                       Fringe& fringe, double radius);

}  // namespace navbake::fly
