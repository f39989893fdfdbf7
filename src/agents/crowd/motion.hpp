#pragma once
// One agent's part of a step. It reads the bodies of the others and changes only itself, so that agents may be moved in
// any order and on any threads.

#include "agents/avoidance/spatial_hash.hpp"
#include "agents/crowd/member.hpp"

namespace navbake::agents {

struct StepContext {
    const SpatialHash& hash;
    double seconds;
    /// As in `CrowdSettings`.
    double horizon, patience;
};

/// What the others see of the member in this step.
[[nodiscard]] Body body_of(const Member& member, std::uint32_t index, const StepContext& context);

/// `body` is its entry in the hash, or null if it is not solid.
void advance(Member& member, const Body* body, const Navigation& navigation, const StepContext& context);

}  // namespace navbake::agents
