#pragma once

#include "merge/collision.hpp"

namespace navbake::merge {

/// Adds a derived frame of large cells that fill the layer's bounds, but for a box round each part's geometry.
/// That box lies inside the part's own baked volume, so the two overlap. The new cells are linked to each other only.
/// Rounds the layer's bounds out to the new frame's lattice.
void fill_open_space(blob::Layer& layer, const Collision& collision);

}  // namespace navbake::merge
