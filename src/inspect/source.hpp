#pragma once

#include "geometry/triangle.hpp"

namespace navbake::inspect {

/// The geometry that a blob was baked from, in layer space.
struct SourceGeometry {
    std::vector<Triangle> triangles;
    /// The solid voxels of a voxel map.
    std::vector<Box> voxels;
    /// The skins of the volumes that are closed to agents.
    std::vector<Triangle> blocked;
};

/// The triangles, and each side of a voxel that no other hides.
[[nodiscard]] std::vector<Triangle> visible_triangles(const SourceGeometry& source);

}  // namespace navbake::inspect
