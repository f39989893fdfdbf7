#pragma once
// The stages of a ground merge, in order. Each is in a file of its own.

#include "blob/model.hpp"
#include "merge/collision.hpp"
#include "merge/merge.hpp"

namespace navbake::merge {

// On the ground, a part's surface is right wherever no other part is near. Where parts meet, it is baked again from
// their collision geometry, in small windows. That is what joins floors which were each shrunk by the radius, lets
// walls carve floors, and never spans a gap.

/// Disjoint boxes, unbounded in y, round every place that the geometry of two parts can affect.
[[nodiscard]] std::vector<Box> find_windows(const blob::Model& model, const Agent& agent);

/// Bakes each window and adds its polygons to the layer in derived frames.
void bake_windows(blob::Layer& layer, std::span<const Box> windows, const blob::Model& model,
                  const Collision& collision);

/// Removes each polygon that reaches into a window, and adds what lies outside the windows as new polygons, without
/// links, in derived frames.
void trim_to_windows(blob::Layer& layer, std::span<const Box> windows);

/// Makes a portal join wherever two polygons that are not linked share a stretch of edge within climbing height.
void join_floors(blob::Layer& layer);

/// Puts the ends of the parts' authored links on the merged surface, and generates the jumps afresh, as a whole bake
/// would. Warns of each authored link that is dropped.
void add_links(blob::Layer& layer, std::span<const Join> links, const Collision& collision, const Jumps& jumps,
               Warnings& warnings);

}  // namespace navbake::merge
