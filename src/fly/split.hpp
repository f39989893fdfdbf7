#pragma once

#include "fly/fit.hpp"

namespace navbake::fly {

/// A plane of the lattice.
struct SplitPlane {
    int axis = 0;
    int at = 0;
};

/// Where to divide a group of two or more boxes that does not fit one cell. The plane lies strictly within its bounds.
[[nodiscard]] SplitPlane choose_split(const VoxelGroup& voxels, const ClippedTriangles& geometry, double radius);

}  // namespace navbake::fly
