#include "runtime/path/corridor.hpp"

#include "geometry/distance.hpp"

namespace navbake::runtime {

[[gnu::flatten]] Vec3 best_crossing(std::span<const Vec3> corners, Vec3 normal, Vec3 from, Vec3 to) {
    if (normal == Vec3{})
        return lerp(corners.front(), corners.back(), best_fraction(corners.front(), corners.back(), from, to));

    // The best point of the whole plane. If it is outside the polygon, the answer is on an edge that it lies beyond.
    const double above = dot(from - corners[0], normal), below = dot(to - corners[0], normal);
    const double share = above != 0 ? std::abs(above) / (std::abs(above) + std::abs(below)) : 0;
    const Vec3 ideal = lerp(from - normal * above, to - normal * below, share);

    Vec3 best = ideal, a = corners.back();
    double best_length = kHuge;
    for (const Vec3& b : corners) {
        if (dot(cross(b - a, ideal - a), normal) < 0) {
            const Vec3 point = lerp(a, b, best_fraction(a, b, from, to));
            const double length = distance(from, point) + distance(point, to);
            if (length < best_length) {
                best = point;
                best_length = length;
            }
        }
        a = b;
    }
    return best;
}

Vec3 arrival(const Join& join, Vec3 start) {
    if (join.kind == JoinKind::portal) return start;
    return lerp(join.end_a, join.end_b, closest_fraction(join.start_a, join.start_b, start));
}

}  // namespace navbake::runtime
