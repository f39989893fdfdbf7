#pragma once

#include "format/buffer.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/locate.hpp"

namespace navbake::runtime {

/// How a corridor gets into a region from the one before.
enum class Entry : std::uint8_t {
    start,
    /// Through the face or edge that they share, or along a waypoint link. On the ground, `index` is that edge of the
    /// polygon before.
    link,
    /// By the join `Layer::joins[index]`; in a live layer, by that of the page of the region before.
    join,
    /// At `point`, which lies in both. This is how corridors pass between overlapping cells, and in and out of open
    /// space.
    point,
};

struct Step {
    RegionId region = kNoRegion;
    Entry entry = Entry::start;
    std::uint32_t index = 0;
    /// Where the route leaves the region before.
    Vec3 point;
    /// Only on the ground: the price of a metre changes at this portal, and the route bends at `point`.
    bool refracts = false;
};

/// The regions that a route passes through, in order.
using Corridor = Buffer<Step>;

/// The list that `Step::index` counts in, for the joins that leave a region.
[[nodiscard]] inline std::span<const StoredJoin> join_list(const Layer& layer, RegionId from) {
    return layer.pages != nullptr ? layer.pages->of(from).joins : layer.joins;
}
[[nodiscard]] inline std::uint32_t index_of_join(const Layer& layer, const StoredJoin& join) {
    return std::uint32_t(&join - join_list(layer, join.from).data());
}
/// For a step that enters by a join.
[[nodiscard]] inline const StoredJoin& join_into(const Layer& layer, const Step& before, const Step& step) {
    return join_list(layer, before.region)[step.index];
}

[[nodiscard]] inline bool may_have_joins(const Layer& layer) { return layer.pages != nullptr || !layer.joins.empty(); }
/// False where the points of joins are rounded to floats.
[[nodiscard]] inline bool has_exact_joins(const Layer& layer) {
    return layer.pages != nullptr || !layer.exact_joins.empty();
}

using navbake::best_fraction;

/// The point of a convex polygon through which the route from `from` to `to` is shortest. `normal` has unit length
/// and the corners run counter-clockwise round it; it is zero for a segment or a point.
[[nodiscard]] NAVBAKE_API Vec3 best_crossing(std::span<const Vec3> corners, Vec3 normal, Vec3 from, Vec3 to);

/// Where a route that leaves `join` at `start` arrives.
[[nodiscard]] NAVBAKE_API Vec3 arrival(const Join& join, Vec3 start);

}  // namespace navbake::runtime
