#include "format/cell.hpp"

#include "geometry/distance.hpp"

namespace navbake::format {
namespace {

Polygon placed(Polygon polygon, const Frame& frame) {
    for (Vec3& corner : polygon) corner = frame.to_layer(corner);
    return polygon;
}

}  // namespace

CellShape::CellShape(const IntBox& box, std::span<const Cut> cuts) : box_(to_box(box)) {
    for (const Cut& cut : cuts) {
        const Plane plane = cut.plane(box);
        const double size = length(plane.normal);
        cuts_[cut_count_++] = {plane.normal / size, plane.offset / size};
    }
}

Vec3 CellShape::centre() const {
    if (cut_count_ == 0) return box_.centre();
    Polygon middles;
    for (int index = 0; index < face_count(); ++index) {
        if (const Polygon side = face(index); !side.empty()) middles.push(side.centre());
    }
    return middles.centre();
}

bool Cell::contains(Vec3 p) const { return shape_.holds(frame_->to_lattice(p), -tolerance::kClipping); }

Vec3 Cell::closest_point(Vec3 p) const {
    return contains(p) ? p : frame_->to_layer(shape_.closest_point(frame_->to_lattice(p)));
}

Vec3 CellShape::closest_point(Vec3 p) const {
    const Vec3 in_box = box_.clamp(p);
    if (holds(in_box, -tolerance::kClipping)) return in_box;

    // The nearest point is then on a face that a cut made.
    Vec3 best = centre();
    for (int index = 6; index < face_count(); ++index) {
        const Polygon side = face(index);
        for (int i = 1; i + 1 < side.size(); ++i) {
            const Vec3 candidate = closest_on_triangle({side[0], side[i], side[i + 1]}, p);
            if (length_squared(candidate - p) < length_squared(best - p)) best = candidate;
        }
    }
    return best;
}

Interval Cell::clip(Vec3 a, Vec3 b, double slack) const {
    const Vec3 from = frame_->to_lattice(a), to = frame_->to_lattice(b);
    Interval inside = clip_segment(box().grown(slack), from, to);
    for (const Plane& cut : cuts()) inside.keep_below(cut.excess(from) - slack, dot(cut.normal, to - from));
    return inside;
}

Polygon Cell::face(int index) const { return placed(shape_.face(index), *frame_); }

Polygon portal_between(const CellShape& a, const CellShape& b, double inset) {
    const Box contact = intersection(a.box(), b.box());
    const int axis = largest_axis(-contact.size());
    Box rectangle = contact.grown(-inset);
    rectangle.lo[axis] = rectangle.hi[axis] = contact.lo[axis];
    Polygon portal = box_side(rectangle, axis, a.box().hi[axis] == contact.lo[axis]);
    for (const CellShape* cell : {&a, &b}) {
        for (const Plane& cut : cell->cuts()) portal.clip({cut.normal, cut.offset - inset});
    }
    return portal;
}

Polygon portal_between(const Region& a, const Region& b, double inset) {
    return placed(portal_between(Cell(a).shape(), Cell(b).shape(), inset), a.frame);
}

}  // namespace navbake::format
