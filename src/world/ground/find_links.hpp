// Links are found on the surface as it would be without obstacles, so an obstacle only ever cuts them.
#pragma once

#include "world/ground/surface.hpp"

namespace navbake::world::ground {

/// In metres: how far sideways, and how far up or down, something can be from a ledge and matter to a jump from it.
struct JumpReach {
    double sideways = 0, vertically = 0;
};

[[nodiscard]] JumpReach reach_of(const Jumps& jumps, const Agent& agent);

/// The jumps from the walls within a tile, without their regions. Nothing where the parts are too far from each other
/// to alter their baked ones. `longest` is no less than the limits of any part.
[[nodiscard]] std::optional<std::vector<Join>> generate_jumps(const Deck& deck, const Surface& surface, Tile tile,
                                                              const Jumps& longest);

/// Where the surface can be that an end of an authored link lands on, and what can hide it.
[[nodiscard]] Box range_of_marker(Vec3 marker, const Agent& agent);

/// The authored link between two markers, without its regions, if both land.
[[nodiscard]] std::optional<Join> land(const Deck& deck, const Surface& surface, Join markers);

}  // namespace navbake::world::ground
