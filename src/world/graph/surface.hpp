#pragma once
// What waypoints ask of the live surface under them, and of each other. Everything is in the live layer's space.

#include "world/live_mesh.hpp"

namespace navbake::world::graph {

/// In spacings, as in a bake: how far apart waypoints are linked. It is a little more than a diagonal.
constexpr double kReach = 1.5;

/// All heights over a box.
[[nodiscard]] Box column(Box box);

/// Whether the line between two waypoints runs over the surface, within the agent's slope or a step, and only through
/// the zones of its ends. The order of the two does not matter.
[[nodiscard]] bool is_walkable(const Layer& surface, Vec3 a, Vec3 b);

/// Whether the line runs over the surface at all.
[[nodiscard]] bool is_on_surface(const Layer& surface, Vec3 a, Vec3 b);

/// The baked waypoint nearest to `p`, if one is within `reach`.
[[nodiscard]] std::optional<RegionId> baked_waypoint_at(const Layer& graph, Vec3 p, double reach);

/// Calls `visit(Join)` for each join that is no portal, and that leaves a polygon of a live surface or arrives on it.
void for_each_jump(const Layer& surface, RegionId polygon, const std::function<void(const Join&)>& visit);

}  // namespace navbake::world::graph
