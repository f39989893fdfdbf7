#pragma once

#include <array>
#include <span>

#include "format/cell.hpp"
#include "geometry/polytope.hpp"

namespace navbake::world::flight {

/// A flight cell that is being made. Its cuts keep their place in the lattice when its box changes.
class DraftCell {
public:
    /// The number of the first face that is free for other planes in `polytope()`.
    static constexpr int kFirstFreeFace = Polytope::kBoxFaces + kMaxCuts;

    DraftCell(const IntBox& bounds, std::span<const Cut> stored) : box(bounds) {
        for (const Cut& cut : stored) add_cut({cut.offset + height_of(box.lo, cut.normal), cut.normal});
    }

    IntBox box;

    [[nodiscard]] DraftCell within(const IntBox& part) const {
        DraftCell cell = *this;
        cell.box = part;
        return cell;
    }

    [[nodiscard]] int cut_count() const { return cut_count_; }
    /// Its offset counts from the lattice's origin.
    void add_cut(const Cut& cut) { cuts_[cut_count_++] = cut; }
    [[nodiscard]] const Cut& cut(int index) const { return cuts_[index]; }
    /// Its normal does not have unit length.
    [[nodiscard]] Plane plane(int cut) const { return cuts_[cut].plane({{}, {}}); }
    [[nodiscard]] Cut stored_cut(int cut) const {
        return {cuts_[cut].offset - height_of(box.lo, cuts_[cut].normal), cuts_[cut].normal};
    }

    [[nodiscard]] Polytope polytope() const {
        Polytope shape(to_box(box));
        for (int i = 0; i < cut_count_; ++i) shape.clip(plane(i), Polytope::kBoxFaces + i);
        return shape;
    }

    /// Shrinks the box round `shape`, which is `polytope()`, and drops the cuts that take nothing. Returns false if the
    /// cell has next to no volume.
    bool tighten(const Polytope& shape);

private:
    static constexpr std::int32_t height_of(Int3 p, PackedNormal normal) {
        const Int3 n = normal_direction(normal);
        return n.x * p.x + n.y * p.y + n.z * p.z;
    }

    std::array<Cut, kMaxCuts> cuts_{};
    int cut_count_ = 0;
};

}  // namespace navbake::world::flight
