#pragma once

#include "format/layer.hpp"

namespace navbake::runtime {

/// Whether other cells hold all of a box between them. The box is in the lattice of `cell`. The answer is false where
/// it would take more than a few cells.
[[nodiscard]] NAVBAKE_API bool is_covered(const format::Layer& layer, const format::Region& cell, const Box& box);

}  // namespace navbake::runtime
