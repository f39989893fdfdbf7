// Polygons of different frames are joined wherever their edges meet.
#pragma once

#include "runtime/spatial/walls.hpp"
#include "world/live_mesh.hpp"

namespace navbake::world::ground {

using runtime::Edge, runtime::same_line_for;

/// In metres: what the agent keeps from an obstacle. The two sides of the thinnest one are never taken for one line.
[[nodiscard]] constexpr double clearance_of(const Agent& agent) {
    return std::max(agent.radius, same_line_for(agent)) + tolerance::kNegligible * scale_of(agent);
}

/// In metres: the most that two floors which meet may differ in height.
[[nodiscard]] constexpr double highest_step_for(const Agent& agent) {
    return std::max(agent.climb, 2 * agent.cell_height);
}

/// The stretch of `own` that `other` runs back along, seen from above. Both have a height of zero.
[[nodiscard]] std::optional<Edge> shared_stretch(const Edge& own, const Edge& other, double tolerance);

/// Adds the portals, both ways, between a polygon and each that it meets for which `is_wanted(RegionId)`.
void add_portals(LiveMesh& mesh, const Region& polygon, const std::function<bool(RegionId)>& is_wanted);

}  // namespace navbake::world::ground
