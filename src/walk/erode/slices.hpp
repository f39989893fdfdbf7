#pragma once

#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

/// Samples of one span that have floor within a thin range of heights.
struct Slice {
    Mask samples = 0;
    HeightRange heights;
};

/// Appends the slices of some of a span's samples. The edge of a step runs through samples, so that those beside it are
/// in the slices of both heights. `ground` holds the heights of the span's samples and of those one step away.
void add_slices(std::vector<Slice>& slices, const Heightfield& field, std::uint32_t span, Mask samples,
                HeightRange ground, const GridSettings& grid);

}  // namespace navbake::walk
