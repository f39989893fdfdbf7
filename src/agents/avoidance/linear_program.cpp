#include "agents/avoidance/linear_program.hpp"

namespace navbake::agents {
namespace {

Vec3 limited(Vec3 v, double most_squared) {
    const double size = length_squared(v);
    return size > most_squared ? v * std::sqrt(most_squared / size) : v;
}

bool is_outside(const Plane& plane, Vec3 v) { return plane.excess(v) > tolerance::kArithmetic; }

/// Where two planes meet.
std::optional<Vec3> on_line(const Plane& a, const Plane& b, std::span<const Plane> planes, double speed, Vec3 wish) {
    const Vec3 across = cross(a.normal, b.normal);
    const double sine_squared = length_squared(across);
    if (sine_squared < tolerance::kExactRatio) return std::nullopt;

    const Vec3 middle = cross(b.normal * a.offset - a.normal * b.offset, across) / sine_squared;
    const double half_squared = speed * speed - length_squared(middle);
    if (half_squared < 0) return std::nullopt;

    const Vec3 direction = across / std::sqrt(sine_squared);
    Interval free{-std::sqrt(half_squared), std::sqrt(half_squared)};
    for (const Plane& plane : planes) {
        const double excess = plane.excess(middle) - tolerance::kArithmetic / 2, slope = dot(plane.normal, direction);
        if (slope == 0 && excess > 0) return std::nullopt;
        free.keep_below(excess, slope);
    }
    if (free.empty()) return std::nullopt;
    return middle + direction * std::clamp(dot(wish, direction), free.enter, free.leave);
}

std::optional<Vec3> on_plane(const Plane& own, std::span<const Plane> planes, double speed, Vec3 wish) {
    const double radius_squared = speed * speed - own.offset * own.offset;
    if (radius_squared < 0) return std::nullopt;

    std::optional best = own.normal * own.offset + limited(wish - own.normal * dot(wish, own.normal), radius_squared);
    for (std::size_t i = 0; best && i < planes.size(); ++i) {
        if (is_outside(planes[i], *best)) best = on_line(own, planes[i], planes.first(i), speed, wish);
    }
    return best;
}

}  // namespace

std::optional<Vec3> nearest_velocity(std::span<const Plane> planes, double speed, Vec3 wish, bool is_flat) {
    if (is_flat) return on_plane({{0, 1, 0}, 0}, planes, speed, wish);

    std::optional best = limited(wish, speed * speed);
    for (std::size_t i = 0; best && i < planes.size(); ++i) {
        if (is_outside(planes[i], *best)) best = on_plane(planes[i], planes.first(i), speed, wish);
    }
    return best;
}

}  // namespace navbake::agents
