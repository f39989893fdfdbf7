#pragma once
// Area volumes in flight. Cells are split where a volume begins, and where the agent's radius round it does.

#include "blob/model.hpp"

namespace navbake::fly {

/// Splits the cells of the frames from `first_frame` on, as `subdivide_cells` does.
void split_at_volumes(blob::Layer& layer, std::size_t first_frame, std::span<const blob::AreaVolume> volumes);

/// Sets the marks and the area type of every cell.
void mark_cells(blob::Layer& layer, std::span<const blob::AreaVolume> volumes);

}  // namespace navbake::fly
