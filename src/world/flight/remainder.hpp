#pragma once

#include <vector>

#include "blob/model.hpp"
#include "world/flight/draft_cell.hpp"

namespace navbake::world::flight {

/// The cells that take the place of a part's cell or of a tile, on its lattice. There may be none.
struct Remainder {
    /// In spatial order, with links where cells share a face, and without area types.
    blob::Piece piece;
    /// Empty, or for each cell those of the volumes that it was split at.
    std::vector<blob::Marks> marks;
    /// One way of each portal between cells that overlap, with indices for ids.
    std::vector<Join> portals;
};

/// Orders and links the cells. `marks` is empty, or has an entry for each.
[[nodiscard]] Remainder make_remainder(std::span<const DraftCell> cells, std::span<const blob::Marks> marks,
                                       const Transform& to_layer);

}  // namespace navbake::world::flight
