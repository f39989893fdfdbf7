#pragma once
// The first and the last stage of every merge.

#include "merge/collision.hpp"
#include "merge/merge.hpp"

namespace navbake::merge {

/// One model with every part's regions in place, not yet carved or joined. A merged part is taken apart into the
/// parts that it was made of. Of the joins, only jumps and the markers of authored links come along.
/// Waypoint layers are left out.
[[nodiscard]] blob::Model gather(std::span<const Placement> placements);

/// Removes the components that lie inside a part's solid, that no seed reaches, or that are tiny leftovers of the
/// carving. Returns a warning for each of the largest components that stay apart from the main one. The first
/// `part_frames` frames each belong to one part; the rest lie between parts. `settings.seeds` are in layer space here.
/// Throws an `Error` if nothing is left, or if a seed is in no region.
[[nodiscard]] Warnings prune(blob::Layer& layer, std::size_t part_frames, const Collision& collision,
                             const Settings& settings, Axis up);

}  // namespace navbake::merge
