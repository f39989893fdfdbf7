#pragma once

#include "geometry/polygon.hpp"
#include "geometry/triangle.hpp"

namespace navbake::fly {

/// How far beyond the agent's radius free space may be given up, in voxels.
constexpr double kFringeWidth = 2;

/// The space so close to the geometry that cells need not cover it. Lengths are voxels.
/// The tests are one-sided: true is certain, and false may mean that it was too close to tell.
class Fringe {
public:
    /// Only the triangles whose indices are in `nearby` count. Both spans must outlive this.
    Fringe(std::span<const Triangle> triangles, std::span<const std::uint32_t> nearby, double radius)
        : triangles_(triangles), nearby_(nearby), reach_(radius + kFringeWidth) {}

    /// Whether all of `boxes` lie in the fringe.
    [[nodiscard]] bool holds(std::span<const IntBox> boxes);

    /// Whether all that `cut` removes from `boxes` lies in the fringe.
    [[nodiscard]] bool holds_offcuts(std::span<const IntBox> boxes, const Plane& cut);

private:
    bool holds_offcut(const Box& box, const Plane& cut);
    [[nodiscard]] bool last_reaches(std::span<const Vec3> points) const;
    /// Remembers the triangle nearest to `p`, and returns whether it is in reach.
    bool find_nearest(Vec3 p);

    std::span<const Triangle> triangles_;
    std::span<const std::uint32_t> nearby_;
    double reach_;
    /// Neighbouring boxes mostly lie along the same triangle.
    const Triangle* last_ = nullptr;
};

}  // namespace navbake::fly
