#pragma once
// Moving the walls of a walk layer in keeps a wider agent clear of whatever the baked agent kept its radius from. That
// leaves what the baked agent passed over or under. From further off, on ground of another height, it may be in the
// wider agent's body.

#include "annotate/surface_index.hpp"

#include "annotate/hazards/hazard_grid.hpp"

namespace navbake::annotate {

/// How far from a square the source, and the surface, can matter to its hazards.
struct HazardReach {
    double source = 0, surface = 0;
};
[[nodiscard]] HazardReach hazard_reach(const Agent& agent);

/// The hazards in one square, for every radius. Up to the baked radius plus half the agent's height they follow the
/// source to a few cells; beyond that, ceilings are lumped together. The order of the triangles does not matter.
[[nodiscard]] HazardGrid find_hazards(const SurfaceIndex& surface, std::span<const Triangle> source);

/// Those of all squares, lumped further if they are many for the layer.
[[nodiscard]] std::vector<format::Hazard> lump_hazards(HazardGrid all, const format::Layer& layer);

}  // namespace navbake::annotate
