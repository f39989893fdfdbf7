#pragma once

#include "merge/merge.hpp"

namespace navbake::merge {

/// One model with every part's regions in place, not yet carved or joined. A merged part is taken apart into the
/// parts that it was made of. Of the joins, only jumps and authored links come along, and their regions are not set.
/// Waypoint layers are left out.
[[nodiscard]] blob::Model gather(std::span<const Placement> placements);

}  // namespace navbake::merge
