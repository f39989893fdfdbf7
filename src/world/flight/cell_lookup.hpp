#pragma once
// Finds cells of a live layer by position. Among equals, the choice does not depend on ids.

#include <functional>
#include <optional>

#include "format/layer.hpp"

namespace navbake::world::flight {

struct Spot {
    RegionId region = kNoRegion;
    Vec3 point;
};

/// The largest cell that holds `point` by `depth` cells, in the frames that pass `is_wanted`.
[[nodiscard]] std::optional<Spot> cell_at(const format::Layer& layer, Vec3 point, double depth,
                                          const std::function<bool(const format::Frame&)>& is_wanted);

/// The nearest point within `reach` that is a little inside a cell, and passes `is_wanted`.
[[nodiscard]] std::optional<Spot> cell_near(const format::Layer& layer, Vec3 point, double reach,
                                            const std::function<bool(Vec3)>& is_wanted);

}  // namespace navbake::world::flight
