#pragma once

#include "fly/fit.hpp"

namespace navbake::fly {

/// A plane of the lattice.
struct Split {
    int axis = 0;
    int at = 0;
};

/// Where to divide a lump of two or more boxes that does not fit one cell. The plane lies strictly within its bounds.
[[nodiscard]] Split choose_split(const Lump& lump, const Walls& walls, double radius);

}  // namespace navbake::fly
