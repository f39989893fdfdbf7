#pragma once
// On the ground, a part's surface is right wherever no other part is near. Where parts meet, it is baked again from
// their collision geometry, in small windows. That is what joins floors which were each shrunk by the radius, lets
// walls carve floors, and never spans a gap.

#include "merge/collision.hpp"
#include "merge/merge.hpp"

namespace navbake::merge {

/// Disjoint boxes, unbounded in y, round every place that the geometry of two parts can affect.
[[nodiscard]] std::vector<Box> find_windows(const blob::Model& model, const Agent& agent);

/// Bakes each window and adds its polygons to the layer in derived frames.
void bake_windows(blob::Layer& layer, std::span<const Box> windows, const blob::Model& model,
                  const Collision& collision, const Settings& settings);

}  // namespace navbake::merge
