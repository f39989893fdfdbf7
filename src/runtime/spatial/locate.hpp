#pragma once

#include <optional>

#include "runtime/blob.hpp"

namespace navbake::runtime {

/// A point of navigable space and the region that holds it, in layer space.
/// The region is `kNoRegion` in the open space round a free-floating object.
struct Place {
    RegionId region = kNoRegion;
    Vec3 point;
};

/// The point of a region that is nearest to `p`; for a polygon, as seen from above.
[[nodiscard]] NAVBAKE_API Vec3 closest_point(LayerKind kind, const Region& region, Vec3 p);

/// How far ends snap unless told otherwise: the agent's height on the ground, its radius and two cells in flight. A
/// graph adds two spacings, since the nearest waypoint may be behind a wall.
[[nodiscard]] NAVBAKE_API double default_snap(const Layer& layer);

/// The nearest floor of a walk layer that is straight above or below `p`, and within `reach` of it.
[[nodiscard]] NAVBAKE_API std::optional<Place> underfoot(const Layer& layer, Vec3 p, double reach);

/// The navigable point nearest to `p`, if one is within `snap`. A point that this returns locates as itself.
///
/// It does not lie beyond one of the layer's occluders. On the ground a floor straight above or below `p`, within
/// climbing height, wins over any other, and the storey that `p` is in wins over the one above. In a graph it is a
/// waypoint that can be walked to.
[[nodiscard]] NAVBAKE_API std::optional<Place> locate(const Layer& layer, Vec3 p, double snap);

class Filter;

/// The same among the places that `filter` leaves open.
[[nodiscard]] NAVBAKE_API std::optional<Place> locate_open(const Layer& layer, Vec3 p, double snap,
                                                           const Filter& filter);

}  // namespace navbake::runtime

// Lets argument-dependent lookup find these from a layer, as it did in format 1.
namespace navbake::format {
using runtime::closest_point, runtime::default_snap, runtime::locate, runtime::underfoot;
}
