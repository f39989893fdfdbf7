#include "geometry/footprint.hpp"

#include "geometry/distance.hpp"
#include "geometry/tolerances.hpp"

namespace navbake {

Polygon between_heights(const Triangle& triangle, double lowest, double highest) {
    Polygon part(triangle);
    part.clip({{0, -1, 0}, -lowest});
    part.clip({{0, 1, 0}, highest});
    return part;
}

Polygon part_in(const Box& box, Polygon polygon) {
    const Box bounds = polygon.bounds();
    if (!bounds.touches(box)) return {};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 direction;
        direction[axis] = 1;
        if (bounds.hi[axis] > box.hi[axis]) polygon.clip({direction, box.hi[axis]});
        if (bounds.lo[axis] < box.lo[axis]) polygon.clip({-direction, -box.lo[axis]});
    }
    return polygon;
}

double footprint_distance(const Polygon& polygon, Vec3 p) {
    bool is_inside = false;
    double squared = kHuge;
    for (int i = 0; i < polygon.size(); ++i) {
        const Vec3 a = flat(polygon[i] - p), b = flat(polygon.after(i) - p);
        if ((a.z <= 0) != (b.z <= 0) && a.x - (b.x - a.x) * a.z / (b.z - a.z) > 0) is_inside = !is_inside;
        squared = std::min(squared, length_squared(closest_on_segment(a, b, {})));
    }
    return is_inside ? 0 : std::sqrt(squared);
}

double footprint_distance(const Polygon& a, const Polygon& b) {
    double least = kHuge;
    for (const Vec3& corner : a) least = std::min(least, footprint_distance(b, corner));
    for (const Vec3& corner : b) least = std::min(least, footprint_distance(a, corner));
    const auto separates = [](Vec3 from, Vec3 to, Vec3 p, Vec3 q) { return turn(from, to, p) * turn(from, to, q) < 0; };
    for (int i = 0; i < a.size() && least > 0; ++i) {
        for (int j = 0; j < b.size(); ++j) {
            // Rounding can make two edges on one line seem to cross, however far apart they are.
            const bool may_cross = least <= flat_distance(a[i], a.after(i)) &&
                                   separates(a[i], a.after(i), b[j], b.after(j)) &&
                                   separates(b[j], b.after(j), a[i], a.after(i));
            if (may_cross)
                least = std::min(least, segment_distance(flat(a[i]), flat(a.after(i)), flat(b[j]), flat(b.after(j))));
        }
    }
    return least;
}

Vec3 closest_from_above(std::span<const Triangle> surface, Vec3 p) {
    Vec3 best;
    double nearest = kHuge;
    for (const Triangle& t : surface) {
        const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]);
        if (std::min({a, b, c}) >= 0 && a + b + c > tolerance::kArea)
            return {p.x, (a * t[0].y + b * t[1].y + c * t[2].y) / (a + b + c), p.z};
        for (int k = 0; k < 3; ++k) {
            const Vec3 from = t[k], to = t[(k + 1) % 3];
            const Vec3 on_edge = lerp(from, to, closest_fraction(flat(from), flat(to), flat(p)));
            const double squared = length_squared(flat(on_edge - p));
            if (squared < nearest) {
                nearest = squared;
                best = on_edge;
            }
        }
    }
    return best;
}

}  // namespace navbake
