#pragma once
// How an agent would move if it were alone.

#include "agents/crowd/member.hpp"

namespace navbake::agents {

/// The velocity that takes the member round its next corner, or to a stop on it.
[[nodiscard]] Vec3 desired_velocity(const Member& member, const Corner& corner, const Navigation& navigation,
                                    double seconds);

/// The unit direction to a point several radii further on its way. Agents that come at a door from both sides of it
/// face each other, but have much the same bearing.
[[nodiscard]] Vec3 bearing_of(const Member& member, Corner corner, const Navigation& navigation);

/// The velocity nearest to `wanted` that its acceleration allows.
[[nodiscard]] Vec3 accelerated(const Member& member, Vec3 wanted, double seconds);

/// The heading nearest to that of `wanted` which its turn rate allows. It must have one.
[[nodiscard]] Vec3 turned(const Member& member, Vec3 wanted, double seconds, bool is_flat);

/// The speed on that heading which is nearest to `wanted`, within its acceleration.
[[nodiscard]] double speed_along(const Member& member, Vec3 heading, Vec3 wanted, double seconds);

}  // namespace navbake::agents
