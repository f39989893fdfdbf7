#pragma once

#include "merge/collision.hpp"
#include "merge/flight/overlaps.hpp"

namespace navbake::merge {

/// Gives each opening of an interior up to `most` bridges to the open space ahead of it.
void bridge_openings(blob::Layer& layer, std::span<const Opening> openings, const Collision& collision, int most);

/// Joins flight components that are still apart by straight runs between their boundary samples, nearest components
/// first. Each seam gets up to `most` bridges, spread out, and each keeps the agent's radius from every part.
void build_bridges(blob::Layer& layer, std::span<const BoundarySample> samples, const Collision& collision, int most);

}  // namespace navbake::merge
