#pragma once

#include <string>

#include "geometry/transform.hpp"

namespace navbake::world {

/// The convex hull of some points, in the input's axes. It blocks the way, or gives what it touches an area type.
struct NAVBAKE_API Obstacle {
    static constexpr std::size_t kMostPoints = 256;

    std::vector<Vec3> points;
    /// Empty for an obstacle that blocks.
    std::string area;
    /// With an area type: the name by which a filter closes this one alone.
    std::string name;

    [[nodiscard]] static Obstacle box(const Box& box);
    /// A prism of 16 sides round the cylinder between two centres. It reaches 2% further than `radius`.
    [[nodiscard]] static Obstacle cylinder(Vec3 bottom, Vec3 top, double radius);
    [[nodiscard]] static Obstacle hull(std::span<const Vec3> points) { return {{points.begin(), points.end()}}; }
};

}  // namespace navbake::world
