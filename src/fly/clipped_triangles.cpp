#include "fly/fit.hpp"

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

/// A lower bound of the distance. A sliver's normal is noise, so it takes all three corners rather than the plane.
double gap_along(Vec3 normal, const Triangle& triangle, const Box& box) {
    const auto height = [&](int corner) { return dot(normal, triangle[corner] - box.centre()); };
    const auto [lowest, highest] = std::minmax({height(0), height(1), height(2)});
    return std::max(lowest, -highest) - dot(abs(normal), box.size()) / 2;
}

}  // namespace

ClippedTriangles clip_triangles(const IntBox& box, std::span<const Triangle> triangles,
                                std::span<const std::uint32_t> candidates, double radius) {
    const Box inner = to_box(box), reach = inner.grown(radius), fringe = reach.grown(kFringeWidth);
    ClippedTriangles geometry;
    geometry.nearby.reserve(candidates.size());
    for (const std::uint32_t index : candidates) {
        if (bounds_of(triangles[index]).touches(fringe)) geometry.nearby.push_back(index);
    }
    geometry.polygons.items.reserve(3 * geometry.nearby.size());
    geometry.normals.reserve(geometry.nearby.size());
    geometry.areas.reserve(geometry.nearby.size());

    std::size_t kept = 0;
    for (const std::uint32_t index : geometry.nearby) {
        const Triangle& triangle = triangles[index];
        const Vec3 scaled_normal = area_normal(triangle);
        const double twice_area = length(scaled_normal);
        const Vec3 normal = scaled_normal * (twice_area > tolerance::kZeroArea ? 1 / twice_area : 0);
        const auto add_polygon = [&](std::span<const Vec3> corners, double area) {
            geometry.polygons.add(corners);
            geometry.normals.push_back(normal);
            geometry.areas.push_back(area);
        };
        const Box bounds = bounds_of(triangle);
        if (reach.contains(bounds)) {
            add_polygon(triangle, twice_area / 2);
        } else if (const double gap = gap_along(normal, triangle, inner); gap > radius + kFringeWidth) {
            continue;
        } else if (gap <= radius && reach.touches(bounds)) {
            const Polygon polygon = clipped(triangle, reach);
            if (!polygon.empty()) add_polygon(polygon.corners(), length(polygon.area_normal()) / 2);
        }
        geometry.nearby[kept++] = index;
    }
    geometry.nearby.resize(kept);
    return geometry;
}

}  // namespace navbake::fly
