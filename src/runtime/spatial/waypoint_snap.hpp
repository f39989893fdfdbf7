#pragma once

#include "runtime/filter.hpp"

namespace navbake::runtime {

/// Snaps to a graph by way of the walk surface under it, so that no wall and nothing closed lies in between.
class NAVBAKE_API WaypointSnap {
public:
    /// `graph` must have a surface. Without a filter everything is open.
    WaypointSnap(const Layer& graph, const Filter* filter) : graph_(graph), surface_(*graph.surface), filter_(filter) {}

    /// The nearest waypoint within `snap` of `p` that an agent at `p` can walk to.
    [[nodiscard]] std::optional<Place> nearest(Vec3 p, double snap) const;
    /// The same from the nearest open point of the surface. It needs a filter, as the next one does.
    [[nodiscard]] std::optional<Place> nearest_open(Vec3 p, double snap) const;
    /// Whether the surface at `p` is closed, which a waypoint nearby need not be.
    [[nodiscard]] bool is_closed(Vec3 p, double snap) const;

private:
    [[nodiscard]] double surface_snap(double snap) const;
    /// Where a straight walk ends, if it gets there.
    [[nodiscard]] std::optional<Place> walk(const Place& from, Vec3 to) const;
    [[nodiscard]] std::optional<Place> nearest_in_sight(const Place& from, Vec3 p, double snap) const;
    [[nodiscard]] std::optional<Place> nearest_on_foot(const Place& from, Vec3 p, double snap) const;

    const Layer &graph_, &surface_;
    const Filter* filter_;
};

}  // namespace navbake::runtime
