#pragma once

#include "blob/model.hpp"
#include "format/cell.hpp"

namespace navbake::fly {

using format::CellShape;

inline CellShape shape_of(const blob::Piece& piece, std::uint32_t index) {
    return {piece.boxes[index], piece.cuts[index]};
}

/// Whether two cells whose boxes share a face can be flown between once their cuts are counted.
inline bool share_portal(const CellShape& a, const CellShape& b) {
    return (a.cuts().empty() && b.cuts().empty()) || length(portal_between(a, b, 0.01).area_normal()) > 0.01;
}

}  // namespace navbake::fly
