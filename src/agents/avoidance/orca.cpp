#include "agents/avoidance/orca.hpp"

#include "agents/avoidance/linear_program.hpp"

namespace navbake::agents {
namespace {

/// Seconds in which agents that are too close mean to part.
constexpr double kPartingTime = 0.3;
/// Seconds that an agent looks ahead in a queue. Looking further only slows that.
constexpr double kQueueHorizon = 0.4;
/// The cosine of the angle within which two agents go the same way.
constexpr double kAligned = -0.5;
/// The share of avoiding that falls to the one who has the right of way.
constexpr double kPrivilegedShare = 0.2;
/// The gap that agents mean to keep, as a share of their radii. It leaves a crowd room to shift.
constexpr double kComfort = 0.1;
/// Of two who are this nearly abreast, the one of higher rank counts as ahead. Otherwise a ring of agents could each
/// wait for the next.
constexpr double kAbreast = 0.15;

/// How one agent avoids another.
struct Duty {
    /// From 0 to 1. At zero it leaves all of it to the other.
    double share = 0.5;
    double horizon = 0;
    double comfort = kComfort;
};

Duty duty_of(const Body& body, const Neighbour& neighbour) {
    const Body& other = *neighbour.body;
    const double horizon = std::max(body.horizon, other.horizon);
    const auto by_privilege = [&](bool has_it) {
        return Duty{has_it ? kPrivilegedShare : 1 - kPrivilegedShare, horizon};
    };
    if (other.is_fixed) return {1, horizon};

    const bool is_obeyed = other.is_resting || body.rank.hops > 0 || other.rank.source == body.rank.source;
    if (body.is_pushing && is_obeyed && body.rank.is_above(other.rank)) return {0};
    if (body.priority != other.priority) return by_privilege(body.priority > other.priority);
    if (body.is_resting != other.is_resting) return by_privilege(other.is_resting);
    if (body.is_resting) return {.horizon = horizon, .comfort = 0};

    if (converge(body, other)) {
        const auto turn_of = [](const Body& one) {
            return std::pair(length_squared(one.stop - one.position), one.agent);
        };
        return {turn_of(body) > turn_of(other) ? 1.0 : 0.0, horizon};
    }

    const bool one_yields = body.rank.hops > 0 || other.rank.hops > 0;
    const double alignment = one_yields ? dot(body.wish, other.wish) : dot(body.bearing, other.bearing);
    if (alignment <= kAligned) return {.horizon = horizon};

    const double lead = dot(body.wish + other.wish, neighbour.direction);
    const bool follows = lead > (body.rank.is_above(other.rank) ? kAbreast : -kAbreast);
    return {follows ? 1.0 : 0.0, alignment > 0.5 ? std::min(horizon, kQueueHorizon) : horizon};
}

/// The velocity obstacle is a cone round the neighbour, cut off by the sphere that is reached at the horizon. This is
/// the plane that touches it nearest to the relative velocity, moved by the agent's share of the way there.
Plane orca_plane(const Body& body, const Neighbour& neighbour, double apart, double radii, const Duty& duty,
                 bool is_flat) {
    const Body& other = *neighbour.body;
    const double horizon = duty.horizon;
    const Vec3 relative = body.velocity - other.velocity, axis = neighbour.direction;
    const double closing = dot(relative, axis);

    // `normal` points into the obstacle, and `depth` is how far the relative velocity lies in it.
    Vec3 normal = axis;
    double depth = closing + (radii - apart) / kPartingTime;
    if (apart > radii) {
        const Vec3 to_centre = axis * (apart / horizon) - relative;
        const double sine = radii / apart, along = dot(to_centre, axis), squared = length_squared(to_centre);
        if (along > 0 && along * along > sine * sine * squared) {
            const double size = std::sqrt(squared);
            normal = to_centre * (1 / size);
            depth = radii / horizon - size;
        } else {
            const Vec3 aside = relative - axis * closing;
            const double size = length(aside);
            const Vec3 side = size > tolerance::kTransform ? aside * (1 / size) : right_of(axis, is_flat);
            normal = axis * sine - side * std::sqrt(1 - sine * sine);
            depth = dot(normal, relative);
        }
    }
    return {normal, dot(normal, body.velocity) - depth * (depth > 0 ? duty.share : 0.5)};
}

}  // namespace

void VelocityLimits::add_neighbour(const Body& body, const Neighbour& neighbour) {
    const Body& other = *neighbour.body;
    const double full = body.radius + other.radius, apart = neighbour.gap + full;
    const double squeeze = std::max(body.squeeze, other.squeeze);
    if (squeeze == 1) return;
    const double radii = squeeze > 0 && is_in_the_way(body, neighbour) ? full * (1 - squeeze) : full;

    const double closing = std::max(apart - radii - tolerance::kContact, 0.0) / 2 * per_second_;
    if (closing < speed_) planes_[--first_hard_] = {neighbour.direction, closing};

    const Duty duty = duty_of(body, neighbour);
    if (duty.share > 0)
        planes_[end_++] = orca_plane(body, neighbour, apart, radii * (1 + duty.comfort), duty, is_flat_);
}

void VelocityLimits::add_wall(Vec3 normal, double room) { planes_[--first_hard_] = {-normal, room * per_second_}; }

Vec3 VelocityLimits::best(Vec3 wish) {
    if (const std::optional<Vec3> velocity = nearest_velocity(up_to(end_), speed_, wish, is_flat_)) return *velocity;

    // No velocity avoids everyone. An agent that keeps still is then not to blame.
    for (std::size_t i = kFirstSoft; i < end_; ++i) planes_[i].offset = std::max(planes_[i].offset, 0.0);
    if (const std::optional<Vec3> velocity = nearest_velocity(up_to(end_), speed_, wish, is_flat_)) return *velocity;

    // A neighbour holds it against a wall, so it cannot move away from that either.
    for (std::size_t i = first_hard_; i < kFirstSoft; ++i) planes_[i].offset = std::max(planes_[i].offset, 0.0);
    return nearest_velocity(up_to(end_), speed_, wish, is_flat_).value_or(Vec3{});
}

Vec3 VelocityLimits::nearest_safe(Vec3 velocity) const {
    return nearest_velocity(up_to(kFirstSoft), speed_, velocity, is_flat_).value_or(Vec3{});
}

Vec3 VelocityLimits::slowed_to_safe(Vec3 velocity) const {
    double share = speed_ / std::max({length(velocity), speed_, tolerance::kArithmetic});
    for (const Plane& plane : up_to(kFirstSoft)) {
        const double towards = dot(plane.normal, velocity), allowed = std::max(plane.offset, 0.0);
        if (towards > allowed + tolerance::kArithmetic) share = std::min(share, allowed / towards);
    }
    return velocity * share;
}

}  // namespace navbake::agents
