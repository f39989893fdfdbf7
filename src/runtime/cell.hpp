#pragma once
// The shape of flight cells. Points and polygons are in layer space.

#include "runtime/layer.hpp"

namespace navbake::runtime {

/// A convex cell: a box, less what its cuts remove.
class Cell {
public:
    explicit Cell(const Region& region);

    /// Both in the lattice of the cell's frame. The planes have unit normals.
    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] std::span<const Plane> cuts() const { return {cuts_.data(), cut_count_}; }

    [[nodiscard]] bool contains(Vec3 p) const;
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;
    /// The part of the segment that is inside. `slack`, in cells, widens the cell for this purpose.
    [[nodiscard]] Interval clip(Vec3 a, Vec3 b, double slack = 0) const;

    /// Faces run counter-clockwise from outside. Some may be empty.
    [[nodiscard]] int face_count() const { return 6 + int(cut_count_); }
    [[nodiscard]] Polygon face(int index) const;
    /// A point well inside.
    [[nodiscard]] Vec3 centre() const;
    [[nodiscard]] double volume() const;

private:
    const Frame* frame_;
    Box box_;
    std::array<Plane, kMaxCuts> cuts_;
    std::size_t cut_count_ = 0;
};

/// The face that two neighbouring cells share, drawn in from its rim by `inset` cells.
[[nodiscard]] Polygon portal_between(const Region& a, const Region& b, double inset = 0);

}  // namespace navbake::runtime
