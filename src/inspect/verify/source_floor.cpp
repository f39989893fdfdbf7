#include "inspect/verify/source_floor.hpp"

#include "geometry/distance.hpp"
#include "geometry/elementary.hpp"

namespace navbake::inspect {
namespace {

/// Degrees. Keeps the tangent finite, and lets a ramp pass that is modelled exactly at the limit.
constexpr double kSteepest = 89, kSlopeSlack = 0.1;
/// The most steps of one walk.
constexpr int kMostStrides = 1024;

/// Where the triangle is straight above or below `p`. Its edges are widened slightly, so that rounding cannot let a
/// point fall between two triangles.
std::optional<double> height_at(const Triangle& t, Vec3 p) {
    const double whole = turn(t[0], t[1], t[2]);
    if (std::abs(whole) < tolerance::kExactArea) return {};
    const Vec3 shares = Vec3{turn(p, t[1], t[2]), turn(p, t[2], t[0]), turn(p, t[0], t[1])} / whole;
    if (std::min({shares.x, shares.y, shares.z}) < -tolerance::kSingleRatio) return {};
    return dot(shares, {t[0].y, t[1].y, t[2].y});
}

/// The point of the triangle's outline that is nearest to `p` seen from above.
Vec3 nearest_on_outline(const Triangle& t, Vec3 p) {
    Vec3 best = t[0];
    for (int k = 0; k < 3; ++k) {
        const Vec3 a = t[k], b = t[(k + 1) % 3];
        const double size = length_squared(flat(b - a));
        if (size == 0) continue;
        const Vec3 near = lerp(a, b, std::clamp(dot(flat(p - a), flat(b - a)) / size, 0.0, 1.0));
        if (flat_distance(near, p) < flat_distance(best, p)) best = near;
    }
    return best;
}

}  // namespace

SourceFloor::SourceFloor(const Agent& agent, const SourceTree& source)
    : source_(source),
      slack_(agent),
      climb_(std::max(agent.climb, std::min(agent.cell_height, agent.height))),
      crack_(gap_of(agent) + agent.cell / 3),
      gradient_(elementary::tan_of_degrees(std::min(agent.slope + kSlopeSlack, kSteepest))),
      stride_(agent.cell / 6),
      most_rise_(std::min(agent.climb + slack_.climb + stride_ * gradient_, agent.height)) {}

std::optional<FloorHeights> SourceFloor::heights_at(Vec3 p) const {
    const Vec3 reach{0, climb_ + slack_.climb, 0};
    std::optional<FloorHeights> heights;
    std::vector<double> floors;
    const auto offer = [&](double height) {
        if (!heights || std::abs(height - p.y) < std::abs(heights->nearest - p.y)) heights = {height, height};
    };
    source_.any_near({p - reach, p + reach}, [&](const Triangle& triangle) {
        if (const std::optional<double> height = height_at(triangle, p); height && std::abs(*height - p.y) <= reach.y) {
            offer(*height);
            if (area_normal(triangle).y > 0) floors.push_back(*height);
        }
        return false;
    });
    if (!heights) {
        for (const Vec3& floor : floors_round(p, reach.y)) offer(floor.y);
        return heights;
    }
    // The layer itself may lie that far under its floor.
    const double highest = std::max(std::max(p.y, heights->nearest) + climb_, p.y + slack_.climb) + slack_.side;
    for (const double height : floors) {
        if (height <= highest) {
            heights->top = std::max(heights->top, height);
        } else {
            heights->too_high = height;
        }
    }
    return heights;
}

std::vector<double> SourceFloor::heights_across_crack(Vec3 p) const {
    const std::vector<Vec3> sides = floors_round(p, climb_ + slack_.climb);
    std::vector<double> heights;
    for (const Vec3& side : sides) {
        const auto is_opposite = [&](Vec3 other) {
            return dot(flat(side - p), flat(other - p)) < 0 && std::abs(other.y - side.y) <= most_rise_;
        };
        if (std::ranges::any_of(sides, is_opposite)) heights.push_back(side.y);
    }
    return heights;
}

std::optional<double> SourceFloor::step_to(Vec3 p) const {
    const Vec3 reach{0, most_rise_, 0};
    std::optional<double> highest;
    source_.any_near({p - reach, p + reach}, [&](const Triangle& triangle) {
        const std::optional<double> height = height_at(triangle, p);
        if (height && std::abs(*height - p.y) <= most_rise_ && is_ground(triangle))
            highest = std::max(highest.value_or(*height), *height);
        return false;
    });
    // The bottom of a crack is not the floor.
    if (highest && *highest >= p.y - stride_ * gradient_) return highest;
    for (const Vec3& floor : floors_round(p, most_rise_)) {
        if (!highest || std::abs(floor.y - p.y) < std::abs(*highest - p.y)) highest = floor.y;
    }
    return highest;
}

Vec3 SourceFloor::walk(Vec3 feet, Vec3 to) const {
    const Vec3 from = feet;
    const int strides = std::max(ceil_to_int(std::min<double>(flat_distance(from, to) / stride_, kMostStrides)), 1);
    for (int stride = 1; stride <= strides; ++stride) {
        const Vec3 next = stride == strides ? to : lerp(from, to, double(stride) / strides);
        const std::optional<double> height = step_to({next.x, feet.y, next.z});
        if (!height) break;
        feet = {next.x, *height, next.z};
    }
    return feet;
}

bool SourceFloor::is_ground(const Triangle& triangle) const {
    const Vec3 normal = area_normal(triangle);
    if (normal.y <= 0) return false;
    return length(flat(normal)) <= normal.y * gradient_ || bounds_of(triangle).size().y <= most_rise_;
}

std::vector<Vec3> SourceFloor::floors_round(Vec3 p, double up_or_down) const {
    const Vec3 reach{crack_, up_or_down, crack_};
    std::vector<Vec3> found;
    source_.any_near({p - reach, p + reach}, [&](const Triangle& triangle) {
        if (!is_ground(triangle)) return false;
        const Vec3 near = nearest_on_outline(triangle, p);
        if (flat_distance(near, p) <= crack_ && std::abs(near.y - p.y) <= up_or_down) found.push_back(near);
        return false;
    });
    return found;
}

}  // namespace navbake::inspect
