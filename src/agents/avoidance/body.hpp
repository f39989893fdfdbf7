#pragma once

#include <tuple>

#include "geometry/vec.hpp"

namespace navbake::agents {

/// From the one that goes last in a jam to the one that goes first.
enum class Errand : std::uint8_t {
    resting,
    /// It was driven from its target, and others stand in the way back.
    returning,
    travelling,
    /// It is on a link.
    crossing,
};

/// Who goes first in a jam. An agent that makes way for another takes on that one's rank, so that those behind it make
/// way too.
struct Rank {
    std::uint8_t priority = 0;
    Errand errand = Errand::resting;
    /// How often it was handed on.
    std::uint8_t hops = 0;
    /// The agent that it came from.
    std::uint32_t source = 0;
    /// It stays the same for a whole trip, and is alike for alike trips, so that one stream passes before the other.
    double precedence = 0;

    [[nodiscard]] bool is_above(const Rank& other) const {
        if (source == other.source) return hops < other.hops;
        return std::tie(priority, errand, precedence, source) >
               std::tie(other.priority, other.errand, other.precedence, other.source);
    }
};

/// What agents know of each other: the state at the start of a step, in layer space.
struct Body {
    Vec3 position, velocity;
    /// The unit direction that it would like to go in, or zero.
    Vec3 wish;
    /// The unit direction of its way over the next several radii.
    Vec3 bearing;
    /// The next point that it must stand on: the start of a link, or else the end of its corridor.
    Vec3 stop;
    double radius = 0;
    /// Seconds that it looks ahead; few if it is about to stop.
    double horizon = 0;
    /// From 0 to 1: how much of its radius it gives up to get past an agent that does not make way.
    double squeeze = 0;
    /// From 0 to 1: how near it is to agents who come the other way.
    double contraflow = 0;
    Rank rank;
    std::uint32_t agent = 0;
    /// Agents meet only those of the same deck: the parts that share an up.
    std::uint32_t deck = 0;
    std::uint8_t priority = 0;
    bool stops_at_link = false;
    /// It does not avoid others, so they do all of it.
    bool is_fixed = false;
    /// It has arrived, or has nowhere to go.
    bool is_resting = false;
    /// It is held up, and wants those of lower rank to make way.
    bool is_pushing = false;
};

struct Neighbour {
    const Body* body = nullptr;
    /// Between the two surfaces; negative where they overlap.
    double gap = 0;
    /// The unit direction towards it.
    Vec3 direction;
};

/// Whether the two head for one link or one target, and so must take turns.
[[nodiscard]] inline bool share_stop(const Body& a, const Body& b) {
    const double radii = a.radius + b.radius;
    return a.stops_at_link == b.stops_at_link && length_squared(a.stop - b.stop) < radii * radii;
}

/// Whether they are also within a few radii of it. The nearer one then goes first.
[[nodiscard]] inline bool converge(const Body& a, const Body& b) {
    const double near = 4 * (a.radius + b.radius);
    return length_squared(a.stop - a.position) + length_squared(b.stop - b.position) < near * near && share_stop(a, b);
}

/// Whether a neighbour rests, comes the other way or is deep in the agent, and so is not just next in a queue.
[[nodiscard]] inline bool is_in_the_way(const Body& body, const Neighbour& neighbour) {
    const Body& other = *neighbour.body;
    const bool is_queue =
        !body.is_resting && !other.is_resting && !other.is_fixed && dot(body.bearing, other.bearing) > 0;
    return neighbour.gap < -body.radius / 2 || (!is_queue && !share_stop(body, other));
}

/// A direction that corridors and tunnels, which tend to follow the axes, are neither along nor square to.
constexpr Vec3 kSkew{0.31, 0.83, 0.47};

/// The side that agents keep to. It is a unit vector square to `heading`, and opposite for the opposite heading.
[[nodiscard]] inline Vec3 right_of(Vec3 heading, bool is_flat) {
    return is_flat ? Vec3{-heading.z, 0, heading.x} : normalized(cross(heading, kSkew));
}

}  // namespace navbake::agents
