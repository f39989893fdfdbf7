#pragma once
// What the bake of a surface and that of a window share. Nothing here throws.

#include "support/progress.hpp"
#include "walk/steps.hpp"

namespace navbake::walk {

/// A tile's border is as wide as the radius, and the work on a ledge grows with its square.
constexpr int kMostCellsInRadius = 64;

/// The flag of a setting that is more than `kMostCellsInRadius` cells, or null.
[[nodiscard]] const char* oversized_setting(const Agent& agent);

/// The scene with its gaps bridged. Nothing if the growth of the floors closes every gap that counts.
[[nodiscard]] std::optional<scene::Scene> with_bridges(const scene::Scene& scene, const Agent& agent,
                                                       const GridSettings& grid);

/// The stages that run tile by tile. Their result is all the ground where the agent fits.
[[nodiscard]] std::vector<TileRegion> bake_tiles(const scene::Scene& scene, const Tiles& tiles,
                                                 const GridSettings& grid, Steps& steps, const Progress& progress = {});

}  // namespace navbake::walk
