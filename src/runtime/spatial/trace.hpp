#pragma once

#include "runtime/path/corridor.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {

struct TraceResult {
    /// How much of the way is navigable, from 0 to 1.
    double fraction = 0;
    /// The region in which the line ends or is stopped.
    RegionId region = kNoRegion;

    [[nodiscard]] bool is_clear() const { return fraction == 1; }
};

/// Follows the straight line from `from` towards `to` through cells or, seen from above, through polygons, until it
/// meets a wall. Appends each region that it enters to `entered`, unless that is null. Not for waypoint graphs.
[[nodiscard]] NAVBAKE_API TraceResult trace(const Layer& layer, const Place& from, Vec3 to,
                                            Corridor* entered = nullptr);

/// The same in a walk layer, for a caller without a corridor to fill.
[[nodiscard]] NAVBAKE_API TraceResult trace_ground(const Layer& layer, const Place& from, Vec3 to,
                                                   Callback<const Step&> enter);

// The name in format 1.
using Traced = TraceResult;

}  // namespace navbake::runtime
