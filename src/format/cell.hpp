#pragma once
// The shape of flight cells. Points and polygons are in layer space.

#include "format/layer.hpp"

namespace navbake::format {

/// A convex cell on its lattice: a box, less what its cuts remove.
class NAVBAKE_API CellShape {
public:
    CellShape(const IntBox& box, std::span<const Cut> cuts);

    [[nodiscard]] const Box& box() const { return box_; }
    /// With unit normals.
    [[nodiscard]] std::span<const Plane> cuts() const { return {cuts_.data(), cut_count_}; }

    /// Whether `p` is inside by at least `depth`.
    [[nodiscard]] bool holds(Vec3 p, double depth) const {
        return box_.grown(-depth).contains(p) &&
               std::ranges::all_of(cuts(), [&](const Plane& cut) { return cut.excess(p) <= -depth; });
    }

    /// Faces run counter-clockwise from outside. Some may be empty.
    [[nodiscard]] int face_count() const { return 6 + int(cut_count_); }
    [[nodiscard]] Polygon face(int index) const { return cut_box_face(box_, cuts(), index); }
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;
    /// A point well inside.
    [[nodiscard]] Vec3 centre() const;
    [[nodiscard]] double volume() const { return cut_box_volume(box_, cuts()); }

private:
    Box box_;
    std::array<Plane, kMaxCuts> cuts_;
    std::size_t cut_count_ = 0;
};

/// A cell of a layer, in layer space.
class NAVBAKE_API Cell {
public:
    explicit Cell(const Region& region)
        : frame_(&region.frame),
          shape_(region.piece().boxes[region.index].value(), region.piece().cuts_of(region.index)) {}

    [[nodiscard]] const CellShape& shape() const { return shape_; }
    /// Both in the lattice of the cell's frame. The planes have unit normals.
    [[nodiscard]] const Box& box() const { return shape_.box(); }
    [[nodiscard]] std::span<const Plane> cuts() const { return shape_.cuts(); }

    [[nodiscard]] bool contains(Vec3 p) const;
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;
    /// The part of the segment that is inside. `slack`, in cells, widens the cell for this purpose.
    [[nodiscard]] Interval clip(Vec3 a, Vec3 b, double slack = 0) const;

    [[nodiscard]] int face_count() const { return shape_.face_count(); }
    [[nodiscard]] Polygon face(int index) const;
    [[nodiscard]] Vec3 centre() const { return frame_->to_layer(shape_.centre()); }
    [[nodiscard]] double volume() const { return shape_.volume() * frame_->to_layer.determinant(); }

private:
    const Frame* frame_;
    CellShape shape_;
};

/// The face that two neighbouring cells share, drawn in from its edge by `inset` cells.
[[nodiscard]] NAVBAKE_API Polygon portal_between(const CellShape& a, const CellShape& b, double inset);
[[nodiscard]] NAVBAKE_API Polygon portal_between(const Region& a, const Region& b, double inset = 0);

}  // namespace navbake::format
