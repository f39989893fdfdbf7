#pragma once
// Intersects two layers exactly, however differently the two are divided into regions.

#include "inspect/regions.hpp"

namespace navbake::inspect {

/// A convex part of a region, in layer space.
struct RegionOverlap {
    double measure = 0;
    Box bounds;
    Vec3 centre;
    /// The region of the other layer that covers it, or `kNoRegion`.
    RegionId cover = kNoRegion;
};

/// Divides a region into what each region of `other` covers, and what none does. The layers are of one kind.
/// A floor covers another within the agent's climb of it, and a waypoint another within half a cell.
[[nodiscard]] std::vector<RegionOverlap> overlaps_of(const Layer& layer, const Region& region, const Layer& other);

}  // namespace navbake::inspect
