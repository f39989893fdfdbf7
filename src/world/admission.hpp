// The checks that an edit passes before it changes anything.
#pragma once

#include "world/contents.hpp"
#include "world/world.hpp"

namespace navbake::world {

/// Whether parts of that layer may be in a world that is like `world`. They may differ in resolution.
[[nodiscard]] Refusal check_layer(const Layer* layer, const Layer& world);

/// A pose in the input's axes as a map of world space. Nothing unless it is rigid, finite and not too far out.
[[nodiscard]] std::optional<Transform> in_world_space(const Transform& pose, Axis up);

[[nodiscard]] bool is_sound(const Obstacle& obstacle);

/// Without its collision geometry, nothing says where a part's walls are, or what its floor would become. Such a part
/// may abut others, and this says whether `part` does more than that to one, or one to it.
[[nodiscard]] bool needs_geometry(const Part& part, const Contents& contents);

}  // namespace navbake::world
