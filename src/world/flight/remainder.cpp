#include "world/flight/remainder.hpp"

#include <algorithm>
#include <numeric>

#include "fly/cell_shapes.hpp"
#include "geometry/box_tree.hpp"
#include "world/flight/portals.hpp"

namespace navbake::world::flight {
namespace {

/// Sorts indices so that each run under one node of a piece's index is compact.
void sort_spatially(std::span<std::uint32_t> order, std::span<const DraftCell> cells) {
    if (order.size() <= kIndexFanOut) return;
    const auto twice_centre = [&](std::uint32_t i) { return cells[i].box.lo + cells[i].box.hi; };
    IntBox centres;
    for (const std::uint32_t i : order) centres.add(twice_centre(i));
    const int axis = largest_axis(centres.size());
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(twice_centre(i)[axis], i); });
    const std::size_t half = std::bit_floor(order.size() - 1);
    sort_spatially(order.first(half), cells);
    sort_spatially(order.subspan(half), cells);
}

void link_cells(Remainder& remainder, const Transform& to_layer) {
    blob::Piece& piece = remainder.piece;
    const BoxTree<std::int32_t> tree(piece.boxes);
    std::vector<std::pair<std::uint32_t, RegionId>> links;
    for (std::uint32_t a = 0; a < piece.boxes.size(); ++a) {
        const format::CellShape own = fly::shape_of(piece, a);
        tree.for_each(piece.boxes[a], [&](std::uint32_t b) {
            if (b <= a) return;
            if (share_face(piece.boxes[a], piece.boxes[b])) {
                if (fly::share_portal(own, fly::shape_of(piece, b))) links.insert(links.end(), {{a, b}, {b, a}});
            } else if (intersection(piece.boxes[a], piece.boxes[b]).has_volume()) {
                if (const auto stretch = portal_in(format::overlap_of(own, fly::shape_of(piece, b), {})))
                    remainder.portals.push_back(stretch->join(a, b, to_layer));
            }
        });
    }
    piece.links = Lists<RegionId>::grouped(piece.boxes.size(), links);
}

}  // namespace

Remainder make_remainder(std::span<const DraftCell> cells, std::span<const blob::Marks> marks,
                         const Transform& to_layer) {
    std::vector<std::uint32_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0U);
    sort_spatially(order, cells);

    Remainder remainder;
    blob::Piece& piece = remainder.piece;
    for (const std::uint32_t i : order) {
        piece.boxes.push_back(cells[i].box);
        for (int cut = 0; cut < cells[i].cut_count(); ++cut) piece.cuts.items.push_back(cells[i].stored_cut(cut));
        piece.cuts.close();
        if (!marks.empty()) remainder.marks.push_back(marks[i]);
    }
    link_cells(remainder, to_layer);
    return remainder;
}

}  // namespace navbake::world::flight
