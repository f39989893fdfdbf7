#pragma once
// Where the live surface may differ from the baked ones: round obstacles, and where parts meet. Sectors of one level
// do not disturb each other, unless they were baked apart.

#include "world/contents.hpp"

namespace navbake::world::graph {

/// In metres, sideways: how far from a part's bounds, and from an obstacle's, the surface can change.
[[nodiscard]] double reach_of(const Part& part);
[[nodiscard]] double obstacle_reach(const Agent& agent);

/// In the world: the ends of the authored links that leave a sector which was baked apart. No bake has put waypoints
/// there.
[[nodiscard]] std::vector<Box> unmarked_link_ends(const Part& part);

/// Calls `visit(Part)` for the parts that touch the column over `box`, which is in the space of `layer`.
void for_each_part_over(const Contents& contents, const Layer& layer, const Box& box,
                        const std::function<void(const Part&)>& visit);

/// The disturbances that touch the column over `box`. No part has more than `most_reach`.
[[nodiscard]] std::vector<Box> disturbances_in(const Contents& contents, const Layer& layer, const Box& box,
                                               double most_reach);

[[nodiscard]] inline Transform from_world(const Layer& layer) { return layer.upright.value_or(Transform{}); }

}  // namespace navbake::world::graph
