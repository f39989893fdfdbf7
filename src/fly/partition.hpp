#pragma once

#include "fly/flood.hpp"
#include "format/types.hpp"
#include "geometry/triangle_tree.hpp"

namespace navbake::fly {

/// A cell, with the free voxels that it stands for.
struct CandidateCell {
    IntBox box;
    std::vector<Cut> cuts;
    std::vector<IntBox> voxels;
    /// Free voxels that no cut may enter.
    std::vector<IntBox> pins;
    /// Equal for cells whose voxels are connected.
    std::uint32_t component = 0;
    /// Whether all of the voxels lie in the fringe.
    bool expendable = false;
};

/// What cells must keep clear of. Lengths are voxels.
struct Clearance {
    TriangleTree geometry;
    double radius = 0;
};

/// Divides `space` by planes of the lattice until each connected part fits one cell. No cut enters `pins`.
/// Where the voxels of two cells share a face, so do their boxes. The order does not depend on the thread count.
[[nodiscard]] std::vector<CandidateCell> partition(FreeSpace space, const Clearance& clearance,
                                                   std::span<const IntBox> pins = {});

}  // namespace navbake::fly
