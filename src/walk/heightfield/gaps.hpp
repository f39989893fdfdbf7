#pragma once

#include "scene/scene.hpp"
#include "walk/grid.hpp"

namespace navbake::walk {

/// Adds floor triangles across the gaps between floors that are at most `width` metres wide, and whose sides differ by
/// no more than the climb. It works on the edges of the triangles, so the grid's phase does not matter.
void bridge_gaps(scene::Scene& scene, double width, const GridSettings& grid);

}  // namespace navbake::walk
