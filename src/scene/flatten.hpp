#pragma once

#include "scene/roles.hpp"

namespace navbake::scene {

/// Places every instance of every node, and sorts them into obstacles, volumes and markers.
/// Refuses coordinates that are not finite, and counts that pass a limit.
[[nodiscard]] Scene flatten(const SceneGraph& graph, const RoleAssignment& roles, Warnings& warnings);

}  // namespace navbake::scene
