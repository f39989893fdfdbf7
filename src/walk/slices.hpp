#pragma once

#include "walk/field.hpp"

namespace navbake::walk {

/// Dots of one span that have floor within a thin range of heights.
struct Slice {
    Mask dots = 0;
    Heights heights;
};

/// Appends the slices of some of a span's dots. The edge of a step runs through dots, so that those beside it are in
/// the slices of both heights. `ground` holds the heights of the span's dots and of those one step away.
void add_slices(std::vector<Slice>& slices, const Field& field, std::uint32_t span, Mask dots, Heights ground,
                const Gait& gait);

}  // namespace navbake::walk
