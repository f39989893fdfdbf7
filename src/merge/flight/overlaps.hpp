#pragma once

#include "blob/model.hpp"

namespace navbake::merge {

/// A point just inside the boundary of a part's flight volume, which no other cell holds.
struct BoundarySample {
    RegionId region;
    Vec3 point;
};

/// Boundary samples on one side of one part, each with the nearest open space straight ahead of it.
using Opening = std::vector<std::pair<BoundarySample, BoundarySample>>;

struct Boundaries {
    std::vector<BoundarySample> samples;
    std::vector<Opening> openings;
};

/// Adds portal joins where flight cells of different parts overlap. After carving, each part's cells cover all that is
/// free within its volume, so a route needs to change parts only at the boundary of one: points are spread over each
/// boundary and looked up in the other frames. Frames from `first_open_frame` on are open space.
[[nodiscard]] Boundaries join_overlaps(blob::Layer& layer, std::size_t first_open_frame);

}  // namespace navbake::merge
