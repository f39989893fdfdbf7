#pragma once

#include "scene/scene.hpp"

namespace navbake::hull {

/// Subtracts the scene's cutters from the objects that they touch, and removes them. A solid gets new faces that cap
/// the opening; open art only loses what lies inside. Objects that no cutter touches skip CSG.
void apply_cutters(scene::Scene& scene);

/// One watertight mesh: the union of the scene's solids and of wraps round the rest of its art, less its cutters.
[[nodiscard]] std::vector<Triangle> collision_hull(const scene::Scene& scene, Warnings& warnings);

}  // namespace navbake::hull
