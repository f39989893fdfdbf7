#pragma once
// Walk polygons reshaped to Detour's rules: at most six corners each, and none across the border of a tile.

#include "inspect/regions.hpp"

namespace navbake::inspect {

constexpr int kDetourCorners = 6;

struct DetourCorner {
    Vec3 position;
    /// The region beyond the edge that starts here: the polygon's own across a split, and `kNoRegion` at a wall.
    RegionId beyond = kNoRegion;
};

struct DetourPolygon {
    RegionId region = 0;
    std::vector<DetourCorner> corners;
    /// The floor's triangles, cut to the outline.
    std::vector<Triangle> detail;
};

/// The parts of a polygon that lie in `tile`, seen from above.
[[nodiscard]] std::vector<DetourPolygon> detour_polygons(const Layer& layer, const Region& region, const Box& tile);

}  // namespace navbake::inspect
