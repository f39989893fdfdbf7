#pragma once

#include "blob/model.hpp"

namespace navbake::merge {

/// A flight cell in its piece's lattice, with planes of unit normal.
struct CellShape {
    Box box;
    std::array<Plane, kMaxCuts> planes;
    std::size_t count = 0;

    CellShape(const IntBox& bounds, std::span<const Cut> stored) : box(to_box(bounds)) {
        for (const Cut& cut : stored) {
            const Plane plane = cut.plane(bounds);
            planes[count++] = {normalized(plane.normal), plane.offset / length(plane.normal)};
        }
    }
    CellShape(const blob::Piece& piece, std::uint32_t index) : CellShape(piece.boxes[index], piece.cuts[index]) {}

    [[nodiscard]] std::span<const Plane> cuts() const { return {planes.data(), count}; }
    [[nodiscard]] Polygon face(int index) const { return cut_box_face(box, cuts(), index); }
    [[nodiscard]] double volume() const { return cut_box_volume(box, cuts()); }

    /// Whether `p` is inside by at least `depth`.
    [[nodiscard]] bool holds(Vec3 p, double depth) const {
        return box.grown(-depth).contains(p) &&
               std::all_of(cuts().begin(), cuts().end(), [&](const Plane& cut) { return cut.excess(p) <= -depth; });
    }

    [[nodiscard]] Vec3 centre() const {
        if (holds(box.centre(), 0.1)) return box.centre();
        Polygon middles;
        for (int index = 0; index < 6 + int(count); ++index) {
            if (const Polygon side = face(index); !side.empty()) middles.push(side.centre());
        }
        return middles.centre();
    }
};

/// Whether two cells whose boxes share a face can be flown between once their cuts are counted.
inline bool share_portal(const CellShape& a, const CellShape& b) {
    if (a.count + b.count == 0) return true;
    const Box contact = intersection(a.box, b.box);
    Polygon portal = box_side(contact, largest_axis(-contact.size()), true);
    for (const CellShape* cell : {&a, &b}) {
        for (const Plane& cut : cell->cuts()) portal.clip({cut.normal, cut.offset - 0.01});
    }
    return length(portal.area_normal()) > 0.01;
}

}  // namespace navbake::merge
