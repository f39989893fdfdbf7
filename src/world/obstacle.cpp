#include "world/obstacle.hpp"

#include <utility>

namespace navbake::world {

Obstacle Obstacle::box(const Box& box) {
    Obstacle obstacle;
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) obstacle.points.push_back(box.corner(corner));
    return obstacle;
}

Obstacle Obstacle::cylinder(Vec3 bottom, Vec3 top, double radius) {
    Obstacle obstacle;
    if (!(radius >= 0) || bottom == top) return obstacle;

    const Vec3 along = normalized(top - bottom);
    Vec3 aside;
    aside[largest_axis(-abs(along))] = 1;
    Vec3 u = normalized(cross(along, aside)) * radius, v = cross(along, u);

    // Each side touches the circle. The tangent of half the angle between two sides gives their corners.
    constexpr double kHalfSide = 0.198912367379658;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec3 diagonal = normalized(u + v) * radius, across = normalized(v - u) * radius;
        for (const Vec3 corner :
             {u + v * kHalfSide, diagonal - across * kHalfSide, diagonal + across * kHalfSide, v + u * kHalfSide})
            obstacle.points.insert(obstacle.points.end(), {bottom + corner, top + corner});
        u = std::exchange(v, -u);
    }
    return obstacle;
}

}  // namespace navbake::world
