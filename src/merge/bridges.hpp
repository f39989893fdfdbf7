#pragma once

#include "merge/collision.hpp"
#include "merge/overlaps.hpp"

namespace navbake::merge {

/// Joins flight components that are still apart by straight runs between their loose ends, nearest components first.
/// Each seam gets up to `most` bridges, spread out, and each keeps the agent's radius from every part.
void build_bridges(blob::Layer& layer, std::span<const LooseEnd> loose_ends, const Collision& collision, int most);

}  // namespace navbake::merge
