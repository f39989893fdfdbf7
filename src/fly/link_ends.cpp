#include "fly/link_ends.hpp"

namespace navbake::fly {

double link_reach(double radius, double cell) { return 2 * radius + std::max(4 * cell, 2.0); }

bool is_in_sight(Vec3 marker, Vec3 point, const IsClear& is_clear) {
    constexpr double kOnSurface = 0.02;
    const double away = distance(marker, point);
    return away <= kOnSurface || is_clear(lerp(marker, point, kOnSurface / away), point, tolerance::kTransform);
}

bool cuts_a_corner(Vec3 a, Vec3 b, double radius, const IsClear& is_clear) {
    if (a.y > b.y) std::swap(a, b);
    const Vec3 corner{a.x, b.y, a.z};
    return !is_clear(a, b, radius) && is_clear(a, corner, radius) && is_clear(corner, b, radius);
}

Vec3 link_end_in(const format::CellShape& cell, Vec3 marker) {
    // In cells: enough that the end is still inside after rounding to single precision.
    constexpr double kInset = 0.05;
    const Vec3 nearest = cell.closest_point(marker);
    const Vec3 inwards = cell.holds(nearest, kInset) ? Vec3{} : cell.centre() - nearest;
    return nearest + inwards * (kInset / std::max(length(inwards), 1.0));
}

}  // namespace navbake::fly
