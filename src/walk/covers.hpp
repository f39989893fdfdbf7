#pragma once

#include "walk/field.hpp"

namespace navbake::walk {

/// The dots that a face covers in a cell, before other faces hide any. Those of a cell form a linked list.
struct Cover {
    Mask dots;
    std::uint32_t face, next;
};

struct Covers {
    /// For each cell, the head of its list. Steep faces come before floors, and only in cells that have a floor.
    std::vector<std::uint32_t> latest;
    std::vector<Cover> all;
};

/// Draws the field's faces, except its walls.
[[nodiscard]] Covers find_covers(const Field& field, const Gait& gait);

}  // namespace navbake::walk
