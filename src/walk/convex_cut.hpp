#pragma once

#include "walk/outline.hpp"

namespace navbake::walk {

/// A slab as convex polygons.
struct Tiling {
    /// No two are equal.
    std::vector<Point> points;
    /// Counter-clockwise, with at most `kMaxCorners`.
    Lists<std::uint32_t> polygons;
    /// The points on the border with another slab: (point, slab).
    std::vector<std::pair<std::uint32_t, std::uint32_t>> shared;
};

/// Cuts along diagonals only, into the fewest polygons where the slab is small and near the fewest where it is not.
/// Returns nothing if the outline crosses itself.
[[nodiscard]] std::optional<Tiling> cut_convex(const Outline& outline);

}  // namespace navbake::walk
