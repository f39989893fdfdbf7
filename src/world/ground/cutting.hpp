// What windows and obstacles leave of one polygon.
#pragma once

#include "world/ground/deck.hpp"

namespace navbake::world::ground {

/// A window, whose bounds are cut out, or an obstacle.
struct Cutter {
    /// Null for a window.
    const Hull* hull;
    /// What it can affect.
    Box range;
    std::uint64_t serial;
};

/// A share of a polygon that few cutters reach. Under many, a polygon is halved into several, so that one more
/// obstacle on a large floor costs no more than the first.
struct Share {
    Polygon outline;
    std::vector<Cutter> cutters;
    /// Equal only for equal shares of one polygon.
    std::uint64_t signature;
};

/// Calls `visit(Share)` for each. The result does not depend on the order of the cutters.
void for_each_share(const Polygon& outline, std::vector<Cutter> cutters, const Agent& agent,
                    const std::function<void(const Share&)>& visit);

/// A convex part of a polygon.
struct Remnant {
    Polygon outline;
    /// Those that obstacles have added.
    Marks marks;
};

[[nodiscard]] std::vector<Remnant> cut(const Deck& deck, const Region& whole, const Share& share);

/// The triangles that follow the floor of a polygon within a part of its outline. There is at least one.
[[nodiscard]] std::vector<Triangle> surface_within(const Region& whole, const Polygon& outline);

}  // namespace navbake::world::ground
