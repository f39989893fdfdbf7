#include "agents/crowd/steering.hpp"
#include "geometry/elementary.hpp"

#include <numbers>

namespace navbake::agents {
namespace {

/// In radii: how wide of a corner an agent aims on the ground.
constexpr double kCornerMargin = 0.2;
/// The sine of the largest angle by which it does so.
constexpr double kWidestAim = 0.5;
/// In radii.
constexpr double kBearingReach = 8;

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// The highest speed from which whole steps of braking reach `final_speed` within `way` metres.
double braking_speed(double way, double final_speed, double acceleration, double seconds) {
    const double half_step = acceleration * seconds / 2;
    return std::sqrt(half_step * half_step + 2 * acceleration * way + final_speed * final_speed) - half_step;
}

/// The speed at which the agent swings no more than its radius wide of a bend.
double cornering_speed(const Member& member, const Corner& corner, const Navigation& navigation, Vec3 direction) {
    const Vec3 onward =
        normalized(navigation.way(corner.point, member.corridor.corner_after(navigation, corner).point));
    const double cosine = std::max(dot(direction, onward), 0.0);
    const double sine = std::sqrt(std::max(1 - cosine * cosine, tolerance::kRatio));
    return std::sqrt(2 * *member.settings.acceleration * navigation.size()) / sine;
}

}  // namespace

Vec3 desired_velocity(const Member& member, const Corner& corner, const Navigation& navigation, double seconds) {
    const AgentSettings& settings = member.settings;
    const Vec3 way = navigation.way(member.position, corner.point);
    const double away = length(way), acceleration = *settings.acceleration;
    if (away < tolerance::kTransform) return {};

    Vec3 direction = way / away;
    double speed = settings.speed;
    const bool is_bend = corner.is_bend();
    if (corner.kind == Corner::Kind::end || (corner.kind == Corner::Kind::link && !settings.crosses_links)) {
        speed = std::min({speed, braking_speed(away, 0, acceleration, seconds), away / seconds});
    } else if (is_bend && speed * speed > 2 * acceleration * std::max(away, navigation.size())) {
        const double at_corner = cornering_speed(member, corner, navigation, direction);
        speed = std::min(speed, braking_speed(away, at_corner, acceleration, seconds));
    }

    if (corner.kind == Corner::Kind::left || corner.kind == Corner::Kind::right) {
        const double sine = std::min(kCornerMargin * navigation.size() / away, kWidestAim);
        const Vec3 right{-direction.z, 0, direction.x};
        direction = direction * std::sqrt(1 - sine * sine) + right * (corner.kind == Corner::Kind::left ? sine : -sine);
    } else {
        speed = std::min(speed, away / seconds);
    }

    if (settings.turn_rate && member.heading != Vec3{}) {
        // Any faster, and the corner would lie inside its turning circle.
        const double cosine = std::max(dot(direction, member.heading), 0.0);
        const double sine = std::sqrt(std::max(1 - cosine * cosine, tolerance::kRatio));
        speed = std::min(speed,
                         radians(*settings.turn_rate) * std::max(away, is_bend ? navigation.size() : 0) / (2 * sine));
    }
    return direction * speed;
}

Vec3 bearing_of(const Member& member, Corner corner, const Navigation& navigation) {
    Vec3 ahead = corner.point;
    double left = kBearingReach * navigation.size() - length(navigation.way(member.position, corner.point));
    while (left > 0 && corner.is_bend()) {
        const Corner next = member.corridor.corner_after(navigation, corner);
        const double size = distance(corner.point, next.point);
        ahead = lerp(corner.point, next.point, left / std::max(size, left));
        left -= size;
        corner = next;
    }
    return normalized(navigation.way(member.position, ahead));
}

Vec3 accelerated(const Member& member, Vec3 wanted, double seconds) {
    const Vec3 change = wanted - member.velocity;
    const double most = *member.settings.acceleration * seconds, squared = length_squared(change);
    return squared > most * most ? member.velocity + change * (most / std::sqrt(squared)) : wanted;
}

Vec3 turned(const Member& member, Vec3 wanted, double seconds, bool is_flat) {
    const Vec3 heading = member.heading, direction = normalized(wanted);
    if (direction == Vec3{}) return heading;

    // A turn is an acceleration too.
    double angle = std::min(*member.settings.turn_rate * seconds, 180.0);
    const double speed = length(member.velocity), most = *member.settings.acceleration * seconds;
    if (speed > most) angle = std::min(angle, elementary::asin_in_degrees(most / speed));
    const auto [cos, sin] = elementary::cos_sin_of_degrees(angle);
    if (heading == Vec3{} || dot(direction, heading) >= cos) return direction;

    const Vec3 aside = direction - heading * dot(direction, heading);
    const Vec3 side = length_squared(aside) > tolerance::kExactRatio ? normalized(aside) : right_of(heading, is_flat);
    return normalized(heading * cos + side * sin);
}

double speed_along(const Member& member, Vec3 heading, Vec3 wanted, double seconds) {
    const double present = dot(member.velocity, heading), most = *member.settings.acceleration * seconds;
    const double used = length_squared(member.velocity) - present * present;
    const double spare = std::sqrt(std::max(most * most - used, 0.0));
    return std::max(std::clamp(dot(wanted, heading), present - spare, present + spare), 0.0);
}

}  // namespace navbake::agents
