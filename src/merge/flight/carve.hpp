#pragma once

#include "merge/collision.hpp"

namespace navbake::merge {

/// Removes each flight cell that comes within the radius of another part, and adds what is still free of it as new
/// cells on the same lattice, in a derived frame with seams to the cells that stay.
void carve_cells(blob::Layer& layer, const Collision& collision);

}  // namespace navbake::merge
