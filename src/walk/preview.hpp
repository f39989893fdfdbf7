#pragma once
// The ground before it becomes polygons, for `bake --stages`: a square for each cell whose middle dot is open.

#include "support/stage_mesh.hpp"
#include "walk/slabs.hpp"

namespace navbake::walk {

/// A group for each patch, in metres.
[[nodiscard]] StageMesh preview_patches(const Ground& ground, const Gait& gait);

/// A group for each slab, in metres.
[[nodiscard]] StageMesh preview_slabs(const Ground& ground, const Gait& gait);

}  // namespace navbake::walk
