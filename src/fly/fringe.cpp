#include "fly/fringe.hpp"

#include "geometry/distance.hpp"

namespace navbake::fly {
namespace {

/// A box is not halved below this edge to find out.
constexpr double kFinest = 0.5;

/// The corners of what `cut` removes from `box`, in no order.
Polygon offcut_corners(const Box& box, const Plane& cut) {
    std::array<double, 8> excess{};
    for (int i = 0; i < 8; ++i) excess[i] = cut.excess(box.corner(i));
    Polygon corners;
    for (int i = 0; i < 8; ++i) {
        if (excess[i] <= 0) continue;
        corners.push(box.corner(i));
        for (const int j : {i ^ 1, i ^ 2, i ^ 4}) {
            if (excess[j] <= 0) corners.push(lerp(box.corner(i), box.corner(j), excess[i] / (excess[i] - excess[j])));
        }
    }
    return corners;
}

}  // namespace

bool Fringe::holds(std::span<const IntBox> boxes) { return holds_offcuts(boxes, {.offset = -1}); }

bool Fringe::holds_offcuts(std::span<const IntBox> boxes, const Plane& cut) {
    return std::all_of(boxes.begin(), boxes.end(), [&](const IntBox& box) { return holds_offcut(to_box(box), cut); });
}

bool Fringe::holds_offcut(const Box& box, const Plane& cut) {
    if (cut.excess(box.centre()) + dot(abs(cut.normal), box.size()) / 2 <= 0) return true;
    // What one triangle reaches is convex, so the corners tell for all that lies between them.
    const Polygon corners = offcut_corners(box, cut);
    if (corners.empty() || last_reaches(corners.corners())) return true;
    if (!find_nearest(corners.centre())) return false;
    if (last_reaches(corners.corners())) return true;

    const Box rest = corners.bounds();
    const int axis = largest_axis(rest.size());
    if (rest.size()[axis] <= kFinest) return false;
    Box low = rest, high = rest;
    low.hi[axis] = high.lo[axis] = rest.centre()[axis];
    return holds_offcut(low, cut) && holds_offcut(high, cut);
}

bool Fringe::last_reaches(std::span<const Vec3> points) const {
    return last_ != nullptr && std::all_of(points.begin(), points.end(), [&](Vec3 p) {
               return length_squared(closest_on_triangle(*last_, p) - p) <= reach_ * reach_;
           });
}

bool Fringe::find_nearest(Vec3 p) {
    double nearest = reach_ * reach_;
    last_ = nullptr;
    for (const std::uint32_t index : nearby_) {
        const Triangle& triangle = triangles_[index];
        if (distance_squared(bounds_of(triangle), p) >= nearest) continue;
        const double gap = length_squared(closest_on_triangle(triangle, p) - p);
        if (gap < nearest) {
            nearest = gap;
            last_ = &triangle;
        }
    }
    return last_ != nullptr;
}

}  // namespace navbake::fly
