#pragma once

#include "world/graph/surface.hpp"

namespace navbake::world::graph {

/// Gives `graph` the jumps and authored links of `surface`, wherever waypoints stand at both ends. It does so for those
/// that have an end in one of the `changed` boxes, or that differ from the surface `before`, which may be null.
void update_jumps(LiveMesh& graph, const Layer& surface, const Layer* before, std::span<const Box> changed);

}  // namespace navbake::world::graph
