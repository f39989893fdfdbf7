#pragma once
// Tile regions: all that is kept of a tile once its heightfield is freed.

#include "walk/regions/floor_map.hpp"

namespace navbake::walk {

/// Stand in for a region beyond an edge: an obstacle or a ledge, and the side of the bounds.
constexpr std::uint32_t kWall = kNone, kCropped = kNone - 1;

/// A straight stretch of a region's contour, along x or z, with the region on its left.
struct ContourEdge {
    Point from, to;
    std::uint32_t beyond = kWall;
    /// Whether the floor slopes anywhere along it.
    bool slopes = false;
};

/// Walkable samples of one tile that are connected, have one area type and zone, and nowhere lie over or against one
/// another on different storeys.
struct TileRegion {
    FloorMap floor;
    Point tile;
    scene::AreaId area = 0;
    blob::Marks marks;
    HeightRange heights;
    /// One of the samples.
    Point inner_sample;

    /// Completed by `stitch`: the contour, and the regions that this one lies over, under or against on another storey.
    std::vector<ContourEdge> edges;
    std::vector<std::uint32_t> overlapping;
};

/// A stretch of contour on the grid line `line`, with its region on the side away from `kSides[side]`.
struct BoundaryRun {
    std::int32_t side = 0, line = 0, from = 0, to = 0;
    std::uint32_t region = 0;
    bool slopes = false;

    [[nodiscard]] std::pair<int, int> grid_line() const { return {side, line}; }
};

struct TileRegions {
    std::vector<TileRegion> regions;
    /// In order of side and line.
    std::vector<BoundaryRun> runs;
};

/// Groups the walkable samples within the crop by flood fill, leaving out the field's border.
[[nodiscard]] TileRegions build_tile_regions(const Heightfield& field, const GridSettings& grid);

/// The one region of a planar tile: one whose floor is a single plane, with no obstacle and no ledge. It needs only
/// the field's faces, so that such a tile is never rasterized.
[[nodiscard]] std::optional<TileRegions> build_planar_region(const Heightfield& field, const GridSettings& grid);

/// Numbers the regions of all tiles in one list, and finds what lies beyond each stretch of their contours.
[[nodiscard]] std::vector<TileRegion> stitch(const Tiles& tiles, std::vector<TileRegions> found,
                                             const GridSettings& grid);

}  // namespace navbake::walk
