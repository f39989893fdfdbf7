#pragma once
// What is kept of a tile once its field is gone.

#include "walk/floor_map.hpp"

namespace navbake::walk {

/// Stand in for a patch beyond an edge: an obstacle or a ledge, and the side of the bounds.
constexpr std::uint32_t kWall = kNone, kCropped = kNone - 1;

/// A straight stretch of a patch's rim, along x or z, with the patch on its left.
struct Edge {
    Point from, to;
    std::uint32_t beyond = kWall;
};

/// Open dots of one tile that are connected, have one area type, and nowhere lie over or against one another on
/// different storeys.
struct Patch {
    FloorMap floor;
    Point tile;
    scene::AreaId area = 0;
    Heights heights;
    /// One of the dots.
    Point probe;

    /// These two are filled in by `stitch`. Rivals are the patches that this one lies over, under or against.
    std::vector<Edge> edges;
    std::vector<std::uint32_t> rivals;
};

/// A stretch of rim on the grid line `line`, with its patch on the side away from `kSides[side]`.
struct Run {
    std::int32_t side = 0, line = 0, from = 0, to = 0;
    std::uint32_t patch = 0;
};

struct TilePatches {
    std::vector<Patch> patches;
    /// In order of side and line.
    std::vector<Run> runs;
    /// Pairs of patches that share dots.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> overlaps;
};

/// Groups the open dots that lie in `crop`, leaving out the field's border.
[[nodiscard]] TilePatches find_patches(const Field& field, const Crop& crop, const Gait& gait);

/// The one patch of a tile whose floor is a single plane, with no obstacle and no ledge. It takes only the field's
/// faces, so that wide open ground costs next to nothing.
[[nodiscard]] std::optional<TilePatches> find_plain(const Field& field, const Crop& crop, const Gait& gait);

/// Numbers the patches of all tiles in one list, and finds what lies beyond each stretch of their rims.
[[nodiscard]] std::vector<Patch> stitch(const Tiles& tiles, std::vector<TilePatches> found, const Crop& crop,
                                        const Gait& gait);

}  // namespace navbake::walk
