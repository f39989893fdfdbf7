#include "fly/walls.hpp"

#include "fly/fringe.hpp"

namespace navbake::fly {
namespace {

Polygon clipped(const Triangle& triangle, const Box& box) {
    const Box bounds = bounds_of(triangle);
    Polygon part(triangle);
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 direction;
        direction[axis] = 1;
        if (bounds.hi[axis] > box.hi[axis]) part.clip({direction, box.hi[axis]});
        if (bounds.lo[axis] < box.lo[axis]) part.clip({-direction, -box.lo[axis]});
    }
    return part;
}

}  // namespace

Walls walls_round(const IntBox& box, std::span<const Triangle> triangles, std::span<const std::uint32_t> candidates,
                  double radius) {
    const Box inner = to_box(box), reach = inner.grown(radius), fringe = reach.grown(kFringeWidth);
    Walls walls;
    walls.nearby.reserve(candidates.size());
    for (const std::uint32_t index : candidates) {
        const Triangle& triangle = triangles[index];
        const Box bounds = bounds_of(triangle);
        if (!bounds.touches(fringe)) continue;
        const Vec3 normal = normalized(area_normal(triangle));
        // A sliver's normal is noise, so the bound takes all three corners rather than trusting the plane.
        const auto height = [&](int corner) { return dot(normal, triangle[corner] - inner.centre()); };
        const auto [lowest, highest] = std::minmax({height(0), height(1), height(2)});
        const double gap = std::max(lowest, -highest) - dot(abs(normal), inner.size()) / 2;
        if (gap > radius + kFringeWidth) continue;
        walls.nearby.push_back(index);
        if (gap > radius || !bounds.touches(reach)) continue;
        if (const Polygon patch = clipped(triangle, reach); !patch.empty()) {
            walls.patches.add(patch.corners());
            walls.normals.push_back(normal);
            walls.areas.push_back(length(patch.area_normal()) / 2);
        }
    }
    return walls;
}

}  // namespace navbake::fly
