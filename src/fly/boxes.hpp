#pragma once

#include "support/progress.hpp"
#include "voxel/occupancy.hpp"

namespace navbake::fly {

/// Covers every clear voxel of `taken` within `limit` with disjoint boxes, largest first, and appends them to `boxes`.
/// `taken` ends up full within `limit`.
void cover_with_boxes(voxel::Tile& taken, const IntBox& limit, std::vector<IntBox>& boxes);

/// Covers every free voxel of the grid with disjoint boxes. The result does not depend on the thread count.
[[nodiscard]] std::vector<IntBox> free_boxes(const voxel::Occupancy& occupancy, const Progress& progress = {});

/// Replaces boxes that continue each other exactly by one box.
void fuse_boxes(std::vector<IntBox>& boxes);

[[nodiscard]] IntBox bounds_of_boxes(std::span<const IntBox> boxes);

/// For each box, those that share a face with it, in ascending order. Every box must have volume.
[[nodiscard]] Lists<std::uint32_t> link_boxes(std::span<const IntBox> boxes);

}  // namespace navbake::fly
