#pragma once

#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

/// The samples that a face covers in a block, before other faces hide any. Those of a block form a linked list.
struct Coverage {
    Mask samples;
    std::uint32_t face, next;
};

struct CoverageBuffer {
    /// For each block, the head of its list. Steep faces come before floors, and only in blocks that have a floor.
    std::vector<std::uint32_t> latest;
    std::vector<Coverage> all;
};

/// Draws the field's faces, except its walls.
[[nodiscard]] CoverageBuffer find_coverage(const Heightfield& field, const GridSettings& grid);

}  // namespace navbake::walk
