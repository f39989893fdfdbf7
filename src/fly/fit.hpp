#pragma once

#include <optional>

#include "fly/fringe.hpp"
#include "fly/walls.hpp"
#include "format/types.hpp"

namespace navbake::fly {

/// Free voxels that are to become one cell.
struct Lump {
    std::span<const IntBox> boxes;
    IntBox bounds;
    /// Voxels that no cut may enter, though they lie in the fringe.
    std::span<const IntBox> pins;
};

/// At most `kMaxCuts` cuts that keep the lump's bounds `radius` voxels from `walls`, and take nothing from the lump
/// but fringe. They always leave some volume. The search is greedy, so it may miss an answer.
[[nodiscard]] std::optional<std::vector<Cut>> fit_cuts(const Lump& lump, const Walls& walls, Fringe& fringe,
                                                       double radius);

}  // namespace navbake::fly
