#pragma once
// ORCA alone stalls where a scene is symmetric or a passage is full. These rules change what an agent wishes for.

#include <optional>
#include <span>

#include "agents/avoidance/body.hpp"

namespace navbake::agents {

/// How an agent would move if it were alone, and how it has fared.
struct Intent {
    Vec3 velocity;
    double top_speed = 0;
    /// The share of its speed that it has lately lost, from 0 to 1.
    double frustration = 0;
    /// Seconds since it last got on.
    double stalled = 0;
};

struct Courtesy {
    Vec3 wish;
    /// What it wishes for where a wall is in the way of that.
    Vec3 fallback;
    /// That of the agent it makes way for, if any.
    std::optional<Rank> inherited;
    /// As in `Body`.
    double contraflow = 0;
};

/// Turns to the right of those who come the other way, so that lanes and roundabouts form, and backs off from a
/// neighbour of higher rank who is held up. The second is priority inheritance (Okumura and others, 2022).
[[nodiscard]] Courtesy give_way(const Body& body, std::span<const Neighbour> neighbours, const Intent& intent,
                                double seconds, bool is_flat);

/// Whether one that `is_in_the_way` stands close ahead.
[[nodiscard]] bool is_obstructed(const Body& body, std::span<const Neighbour> neighbours);

/// Whether the agent is beside one that rests on the same target, and either covers that itself or is further
/// from it.
[[nodiscard]] bool is_target_taken(const Body& body, std::span<const Neighbour> neighbours);

}  // namespace navbake::agents
