#pragma once

#include "blob/model.hpp"
#include "geometry/components.hpp"

namespace navbake::blob {

/// Regions in each leaf of the spatial index. Waypoints are so small that a finer index would outweigh them.
constexpr std::uint32_t leaf_size_of(LayerKind kind) { return kind == LayerKind::graph ? 32 : 4; }

/// The id of each frame's first region, and then the number of ids.
[[nodiscard]] std::vector<RegionId> first_regions(const Layer& layer);

/// The same layer with each piece in spatial order, and seams and joins renumbered and sorted.
[[nodiscard]] Layer in_spatial_order(const Layer& layer);

/// Labels what links, seams and joins connect, whichever way they lead. Removed regions get the label `count`.
[[nodiscard]] Components::Labels label_components(const Layer& layer);

}  // namespace navbake::blob
