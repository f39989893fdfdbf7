#pragma once

#include <optional>

#include "fly/clipped_triangles.hpp"
#include "fly/fringe.hpp"
#include "format/types.hpp"

namespace navbake::fly {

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
