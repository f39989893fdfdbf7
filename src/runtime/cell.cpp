#include "runtime/cell.hpp"

#include "geometry/distance.hpp"

namespace navbake::runtime {
namespace {

/// In cells: what a point may be outside by through rounding alone.
constexpr double kRounding = 1e-7;

Polygon placed(Polygon polygon, const Frame& frame) {
    for (Vec3& corner : polygon) corner = frame.to_layer(corner);
    return polygon;
}

}  // namespace

Cell::Cell(const Region& region) : frame_(&region.frame) {
    const IntBox box = region.piece().boxes[region.index].value();
    box_ = to_box(box);
    for (const Cut& cut : region.piece().cuts_of(region.index)) {
        const Plane plane = cut.plane(box);
        const double size = length(plane.normal);
        cuts_[cut_count_++] = {plane.normal / size, plane.offset / size};
    }
}

bool Cell::contains(Vec3 p) const {
    const Vec3 local = frame_->to_lattice(p);
    return box_.grown(kRounding).contains(local) &&
           std::all_of(cuts().begin(), cuts().end(), [&](const Plane& cut) { return cut.excess(local) <= kRounding; });
}

Vec3 Cell::closest_point(Vec3 p) const {
    if (contains(p)) return p;
    const Vec3 in_box = frame_->to_layer(box_.clamp(frame_->to_lattice(p)));
    if (cut_count_ == 0 || contains(in_box)) return in_box;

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
    Interval inside = clip_segment(box_.grown(slack), from, to);
    for (const Plane& cut : cuts()) inside.keep_below(cut.excess(from) - slack, dot(cut.normal, to - from));
    return inside;
}

Polygon Cell::face(int index) const { return placed(cut_box_face(box_, cuts(), index), *frame_); }

Vec3 Cell::centre() const {
    if (cut_count_ == 0) return frame_->to_layer(box_.centre());
    Polygon middles;
    for (int index = 0; index < face_count(); ++index) {
        if (const Polygon side = face(index); !side.empty()) middles.push(side.centre());
    }
    return middles.centre();
}

double Cell::volume() const { return cut_box_volume(box_, cuts()) * frame_->to_layer.determinant(); }

Polygon portal_between(const Region& a, const Region& b, double inset) {
    const std::array cells{Cell(a), Cell(b)};
    const Box contact = intersection(cells[0].box(), cells[1].box());
    const int axis = largest_axis(-contact.size());
    Box rectangle = contact.grown(-inset);
    rectangle.lo[axis] = rectangle.hi[axis] = contact.lo[axis];
    Polygon portal = box_side(rectangle, axis, cells[0].box().hi[axis] == contact.lo[axis]);
    for (const Cell& cell : cells) {
        for (const Plane& cut : cell.cuts()) portal.clip({cut.normal, cut.offset - inset});
    }
    return placed(portal, a.frame);
}

}  // namespace navbake::runtime
