#include "geometry/polygon.hpp"
#include <array>

namespace navbake {

void Polygon::clip(const Plane& plane) {
    std::array<double, kCapacity + 1> excess;
    int outside = 0;
    for (int i = 0; i < size_; ++i) {
        excess[i] = plane.excess((*this)[i]);
        outside += excess[i] > 0 ? 1 : 0;
    }
    if (outside == 0) return;
    if (outside == size_) {
        size_ = 0;
        return;
    }
    excess[size_] = excess[0];
    Polygon kept;
    for (int i = 0; i < size_; ++i) {
        const double from = excess[i], to = excess[i + 1];
        if (from <= 0) kept.push((*this)[i]);
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) kept.push(lerp((*this)[i], after(i), from / (from - to)));
    }
    *this = kept;
}

Vec3 Polygon::area_normal() const {
    Vec3 sum;
    for (int i = 1; i + 1 < size_; ++i) sum += cross((*this)[i] - (*this)[0], (*this)[i + 1] - (*this)[0]);
    return sum;
}

Vec3 Polygon::centre() const {
    Vec3 sum;
    for (const Vec3& corner : *this) sum += corner;
    return sum / std::max(size_, 1);
}

Box Polygon::bounds() const {
    Box box;
    for (const Vec3& corner : *this) box.add(corner);
    return box;
}

Polygon box_side(const Box& box, int axis, bool high) {
    const int first = high ? 1 << axis : 0;
    const int u = 1 << (axis + (high ? 1 : 2)) % 3, v = 1 << (axis + (high ? 2 : 1)) % 3;
    Polygon side;
    for (const int corner : {first, first | u, first | u | v, first | v}) side.push(box.corner(corner));
    return side;
}

Polygon cut_box_face(const Box& box, std::span<const Plane> cuts, int index) {
    Polygon face;
    if (index < 6) {
        face = box_side(box, index / 2, index % 2 == 1);
    } else {
        // Slide the box's side that faces most nearly the same way onto the plane, and trim it to the box.
        const Plane& cut = cuts[index - 6];
        const int axis = largest_axis(abs(cut.normal));
        face = box_side(box, axis, cut.normal[axis] > 0);
        for (Vec3& corner : face) corner[axis] -= cut.excess(corner) / cut.normal[axis];
        Vec3 direction;
        direction[axis] = 1;
        face.clip({direction, box.hi[axis]});
        face.clip({-direction, -box.lo[axis]});
    }
    for (int i = 0; i < std::ssize(cuts); ++i) {
        if (i != index - 6) face.clip(cuts[i]);
    }
    return face;
}

double cut_box_volume(const Box& box, std::span<const Plane> cuts) {
    if (cuts.empty()) return box.volume();
    double sum = 0;
    for (int index = 0; index < 6 + std::ssize(cuts); ++index) {
        const Polygon face = cut_box_face(box, cuts, index);
        if (!face.empty()) sum += dot(face[0] - box.lo, face.area_normal());
    }
    return sum / 6;
}

}  // namespace navbake
