#pragma once

#include <optional>

#include "geometry/polygon.hpp"

namespace navbake::agents {

/// The velocity nearest to `wish` that is no faster than `speed` and inside every plane; nothing if there is none.
/// The normals have unit length. With `is_flat` they and the answer are level.
///
/// It is the incremental algorithm of Seidel (1991): a plane that the best answer so far is outside of holds the next.
[[nodiscard]] std::optional<Vec3> nearest_velocity(std::span<const Plane> planes, double speed, Vec3 wish,
                                                   bool is_flat);

}  // namespace navbake::agents
