#pragma once

#include "geometry/triangle.hpp"
#include "voxel/tile.hpp"

namespace navbake::voxel {

/// A triangle grown by a radius, in voxel units.
class Obstacle {
public:
    Obstacle(const Triangle& triangle, double radius);

    /// The voxels that it may reach.
    [[nodiscard]] const IntBox& bounds() const { return bounds_; }

    /// False only if every point of `box` is further than the radius from the triangle.
    [[nodiscard]] bool may_reach(const IntBox& box) const;

    /// Sets each voxel in `limit` that has a point within the radius of the triangle. Beside faces the set is exact.
    /// Round edges it may hold more, but never a voxel whose centre is over the radius plus 0.87 away.
    void rasterize(const IntBox& limit, Tile& tile) const;

private:
    void rasterize_cube(Int3 corner, int size, const IntBox& limit, Tile& tile) const;
    [[nodiscard]] Brick reached_voxels(Int3 corner, Brick candidates) const;
    /// From the nearest point of the triangle to `p`.
    [[nodiscard]] Vec3 offset_of(Vec3 p) const;

    Triangle corners_;
    double radius_;
    IntBox bounds_;
    /// Zero for a degenerate triangle.
    Vec3 normal_;
    std::array<Vec3, 3> edges_, outwards_;
    std::array<double, 3> inverse_lengths_squared_{};
};

}  // namespace navbake::voxel
