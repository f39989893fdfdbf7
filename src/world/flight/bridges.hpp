#pragma once
// Straight runs from the openings of an interior to open space, and to other interiors that it does not touch.

#include <vector>

#include "world/flight/body.hpp"

namespace navbake::world::flight {

/// Connected cells of an interior that end on one side of its volume, with room beyond. In world space.
struct Opening {
    const Body* body;
    /// One cell long.
    Vec3 outwards;
    /// Spread over it, just inside the cells.
    std::vector<Vec3> samples;
    Box bounds;
};

/// By their bounds.
using Openings = BoxTreap<const Opening*>;

/// They depend on the body alone.
[[nodiscard]] std::vector<Opening> openings_of(const Body& body, double radius);

struct Bridges {
    /// One way of each. Two openings that choose each other get the same ones.
    std::vector<Join> joins;
    /// No change outside this box alters them.
    Box reach;
};

/// Up to `most` to the open space straight ahead, and as many to each of the nearest openings that face this one. Each
/// keeps the agent's radius from all bodies, and none starts where the opening leads into another cell anyway.
[[nodiscard]] Bridges find_bridges(const Opening& opening, const Openings& openings, const Bodies& bodies,
                                   const Layer& layer, int most);

}  // namespace navbake::world::flight
