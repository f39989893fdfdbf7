#pragma once
// The parts of a scene that lie round a square or a point. Scenes are in the input's axes, and the rest in layer space.

#include "pipeline/plan/slice.hpp"
#include "sectors/borders.hpp"

namespace navbake::pipeline {

/// Visits the squares that a box touches. Throws if they are more than a level may have.
void for_each_square(const Box& box, double size, const std::function<void(sectors::Square)>& visit);

/// Calls `take` once for each square that something of the scenes is near. Triangles are not cut, and a closed solid
/// stays whole unless it is both wider than a square and detailed. Seeds are left out.
void deal(const AgentScenes& scenes, double size, const Halo& halo,
          const std::function<void(sectors::Square, const AgentScenes&)>& take);

/// The triangles, cutters and blocked volumes within `reach` of a point, seen from above.
[[nodiscard]] AgentScenes obstacles_round(const AgentScenes& scenes, Vec3 point, double reach);

}  // namespace navbake::pipeline
