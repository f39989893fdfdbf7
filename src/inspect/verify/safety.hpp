#pragma once
// The safety guarantees, measured on the source's triangles. Nothing here uses a voxel or a stage of the bake, so that
// a mistake there is not repeated here. Jumps and authored links are not checked: they need not run straight.

#include "inspect/verify/faults.hpp"
#include "inspect/verify/source_tree.hpp"

namespace navbake::inspect {

/// Whether every point of each cell, portal and bridge is the agent's radius from every obstacle. Exact to 1 mm.
[[nodiscard]] Faults check_flight(const Layer& layer, const SourceTree& source);

/// Whether a walk or graph layer has floor under it, and room for the agent's cylinder above. It samples
/// every corner, at each half cell along the edges and links, and close enough inside for its cylinders to overlap.
[[nodiscard]] Faults check_ground(const Layer& layer, const SourceTree& source);

}  // namespace navbake::inspect
