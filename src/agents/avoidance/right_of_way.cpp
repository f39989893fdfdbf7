#include "agents/avoidance/right_of_way.hpp"

#include "geometry/hash.hpp"

namespace navbake::agents {
namespace {

/// In radii: the gaps within which one agent presses on another, and stands beside it.
constexpr double kPressingGap = 0.3, kBesideGap = 1;
/// Cosines: of the angle within which a neighbour is ahead, beyond which it comes the other way, and within which it
/// presses.
constexpr double kAhead = 0.3, kOpposed = -0.3, kPressing = 0.3;
/// Tangents: of the angle by which an agent keeps right when it runs freely, and of what being held up adds.
constexpr double kFreeSwerve = 0.2, kBlockedSwerve = 1;
/// The share of `Body::contraflow` that an agent takes from the one ahead, and the seconds in which its own fades.
constexpr double kRelay = 0.92, kFadingTime = 0.8;
/// An agent that is held up tries to one side or the other, which breaks arches: the tangent of the widest angle, and
/// the seconds for which it keeps one.
constexpr double kWobble = 0.2, kWobbleTime = 0.7;
/// An agent that makes way: the share of its speed, how much more it goes aside than back, and what it keeps of its own
/// wish.
constexpr double kYieldSpeed = 0.8, kSidestep = 1.8, kOwnWish = 0.7;
/// Two that squeeze by more than this pass through each other, and neither makes way.
constexpr double kNoYieldSqueeze = 0.5;
constexpr std::uint8_t kMostHops = 24;

bool is_within(const Body& body, const Neighbour& neighbour, double radii) {
    return neighbour.gap < radii * std::max(body.radius, neighbour.body->radius);
}

Courtesy keep_right(const Body& body, std::span<const Neighbour> neighbours, const Intent& intent, double seconds,
                    bool is_flat) {
    const double speed = length(intent.velocity), remaining = distance(body.position, body.stop);
    if (speed == 0) return {};
    const Vec3 heading = intent.velocity * (1 / speed);

    // The news of oncoming agents runs back along a stream, so that all of it moves over.
    double contraflow = body.contraflow * std::max(1 - seconds / kFadingTime, 0.0);
    for (const Neighbour& neighbour : neighbours) {
        const Body& other = *neighbour.body;
        if (other.is_resting || dot(neighbour.direction, heading) < kAhead || neighbour.gap > remaining) continue;
        if (converge(body, other)) continue;
        contraflow = std::max(contraflow, dot(other.bearing, body.bearing) < kOpposed ? 1 : other.contraflow * kRelay);
    }

    const std::uint64_t bits = scrambled(std::uint64_t{body.agent} << 32 | floor_to_int(intent.stalled / kWobbleTime));
    const double wobble = neighbours.empty() ? 0 : kWobble * (double(bits & 0xFF) / 127.5 - 1);
    const double swerve =
        contraflow * (kFreeSwerve + kBlockedSwerve * intent.frustration) + wobble * intent.frustration;
    return {.wish = normalized(heading + right_of(heading, is_flat) * swerve) * speed,
            .fallback = intent.velocity,
            .contraflow = contraflow};
}

bool must_yield(const Body& body, const Neighbour& neighbour) {
    const Body& other = *neighbour.body;
    const bool is_pressed =
        is_within(body, neighbour, kPressingGap) && dot(other.wish, neighbour.direction) < -kPressing;
    if (!is_pressed || other.rank.source == body.agent || other.rank.hops == kMostHops) return false;
    if (std::max(body.squeeze, other.squeeze) > kNoYieldSqueeze) return false;
    if (other.rank.hops == 0 && (body.is_resting ? share_stop(body, other) : converge(body, other))) return false;

    // Nobody makes way for the one behind in a queue.
    const bool is_queue = other.rank.hops == 0 && !body.is_resting && dot(body.bearing, other.bearing) >= 0;
    const bool insists = (other.is_pushing && !is_queue) || (body.is_resting && !other.is_resting);
    return (insists || other.priority > body.priority) && other.rank.is_above(body.rank);
}

Courtesy make_way(const Neighbour& pusher, const Intent& intent, bool is_flat) {
    // Stepping aside ends it soonest, and stepping back is what a narrow passage leaves.
    const Vec3 away = -pusher.direction, line = pusher.body->wish, off_line = away - line * dot(away, line);
    const Vec3 aside = length_squared(off_line) > tolerance::kSingle ? normalized(off_line) : -right_of(line, is_flat);
    const Vec3 own = intent.velocity - away * std::min(dot(intent.velocity, away), 0.0);
    const double speed = kYieldSpeed * intent.top_speed;

    Rank inherited = pusher.body->rank;
    ++inherited.hops;
    return {.wish = own * kOwnWish + normalized(away + aside * kSidestep) * speed,
            .fallback = normalized(away + line) * speed,
            .inherited = inherited};
}

}  // namespace

Courtesy give_way(const Body& body, std::span<const Neighbour> neighbours, const Intent& intent, double seconds,
                  bool is_flat) {
    const Neighbour* pusher = nullptr;
    for (const Neighbour& neighbour : neighbours) {
        if (must_yield(body, neighbour) && (pusher == nullptr || neighbour.body->rank.is_above(pusher->body->rank)))
            pusher = &neighbour;
    }
    return pusher != nullptr ? make_way(*pusher, intent, is_flat)
                             : keep_right(body, neighbours, intent, seconds, is_flat);
}

bool is_obstructed(const Body& body, std::span<const Neighbour> neighbours) {
    return std::ranges::any_of(neighbours, [&](const Neighbour& neighbour) {
        const bool is_ahead = dot(neighbour.direction, body.bearing) > 0 || dot(neighbour.direction, body.wish) > 0;
        return is_ahead && is_within(body, neighbour, kBesideGap) && is_in_the_way(body, neighbour);
    });
}

bool is_target_taken(const Body& body, std::span<const Neighbour> neighbours) {
    const double away = distance(body.position, body.stop);
    return std::ranges::any_of(neighbours, [&](const Neighbour& neighbour) {
        const Body& other = *neighbour.body;
        return other.is_resting && is_within(body, neighbour, kBesideGap) && share_stop(body, other) &&
               (away < body.radius || distance(other.position, other.stop) < away);
    });
}

}  // namespace navbake::agents
