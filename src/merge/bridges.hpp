#pragma once

#include "merge/collision.hpp"
#include "merge/overlaps.hpp"

namespace navbake::merge {

/// Gives each mouth of an interior up to `most` bridges to the open space ahead of it.
void open_mouths(blob::Layer& layer, std::span<const Mouth> mouths, const Collision& collision, int most);

/// Joins flight components that are still apart by straight runs between their loose ends, nearest components first.
/// Each seam gets up to `most` bridges, spread out, and each keeps the agent's radius from every part.
void build_bridges(blob::Layer& layer, std::span<const LooseEnd> loose_ends, const Collision& collision, int most);

}  // namespace navbake::merge
