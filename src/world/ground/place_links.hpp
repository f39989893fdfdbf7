#pragma once

#include "world/builder.hpp"
#include "world/ground/deck.hpp"

namespace navbake::world::ground {

/// A jump or an authored link, by where it is. Its regions are not set.
struct Link : Join {
    Marks marks;
    /// The part whose bake made it, and whose volumes `marks` therefore covers. Null if a world made it.
    const Part* baked_in = nullptr;

    [[nodiscard]] Box start_bounds() const { return {min(start_a, start_b), max(start_a, start_b)}; }
    /// Of where the feet pass.
    [[nodiscard]] Box bounds() const;
};

/// In metres: how far above or below the surface the ends of a link may be.
[[nodiscard]] constexpr double sag_for(const Agent& agent) {
    return std::min(agent.climb + 2 * agent.cell_height, agent.height / 2);
}

/// Adds the joins for the stretch of a link that starts on one polygon. They are split where the link passes a volume
/// or lands on another polygon, and are left out where an obstacle is in the way or nothing is there to land on.
void place_link(const Link& link, const Region& from, const Deck& deck, LiveMesh& mesh, Names& names);

}  // namespace navbake::world::ground
