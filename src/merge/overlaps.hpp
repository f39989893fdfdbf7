#pragma once

#include "blob/model.hpp"

namespace navbake::merge {

/// A point just inside the rim of a part's flight volume, which no other cell holds.
struct LooseEnd {
    RegionId region;
    Vec3 point;
};

/// Loose ends on one side of one part, each with the nearest open space straight ahead of it.
using Mouth = std::vector<std::pair<LooseEnd, LooseEnd>>;

struct Rims {
    std::vector<LooseEnd> loose_ends;
    std::vector<Mouth> mouths;
};

/// Adds portal joins where flight cells of different parts overlap. After carving, each part's cells cover all that is
/// free within its volume, so a route needs to change parts only at the rim of one: points are spread over each rim and
/// looked up in the other frames. Frames from `first_open_frame` on are open space.
[[nodiscard]] Rims join_overlaps(blob::Layer& layer, std::size_t first_open_frame);

}  // namespace navbake::merge
