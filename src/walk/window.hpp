#pragma once

#include "blob/model.hpp"
#include "scene/scene.hpp"

namespace navbake::walk {

/// The surface within `bounds`, as `bake_surface` makes it, on the calling thread. `scene` needs only the geometry
/// within the agent's reach of them. A window sees too little to tell islands and solids, so it keeps every floor,
/// and it has no links. The layer has no frames where nothing is walkable, or where a limit of the grid is passed.
[[nodiscard]] blob::Layer bake_window(const scene::Scene& scene, const Agent& agent, const Box& bounds);

}  // namespace navbake::walk
