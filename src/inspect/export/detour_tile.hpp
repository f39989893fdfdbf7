#pragma once
// From a layer's polygons to the bytes of one Detour tile.

#include <optional>
#include <string>
#include "inspect/regions.hpp"

namespace navbake::inspect {

// Walk polygons reshaped to Detour's rules: at most six corners each, and none across the border of a tile.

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

struct DetourTile {
    int x = 0, z = 0;
    Box bounds;
    /// In order of region.
    std::vector<DetourPolygon> polygons;
    /// Those that start in the tile, each from `start_a` to `end_a`.
    std::vector<Join> connections;
};

/// Connections across the tile's borders, at the edges that are too short for Detour to link by itself.
[[nodiscard]] std::vector<Join> narrow_crossings(const Layer& layer, const DetourTile& tile);

/// What `dtNavMesh::addTile` takes. Nothing if the tile has more vertices than Detour can number.
[[nodiscard]] std::optional<std::string> tile_bytes(const Layer& layer, const DetourTile& tile);

}  // namespace navbake::inspect
