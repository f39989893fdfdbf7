#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

Heightfield::Heightfield(const Tiles& tiles, std::size_t tile, const GridSettings& grid)
    : width(kTileBlocks + 2 * grid.border), border(grid.border), origin(tiles.origin(tile)), faces(tiles.faces(tile)) {
    // A disc spreads along the floor to all sides of its centre, which is itself up to a border away.
    const Point reach{2 * border + 1, 2 * border + 1};
    lo = max(block_of(grid.crop.lo - origin) - reach, {0, 0});
    hi = min(block_of(grid.crop.hi - origin) + reach, {width - 1, width - 1});
}

}  // namespace navbake::walk
