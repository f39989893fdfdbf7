#pragma once

#include "support/lists.hpp"
#include "voxel/grid.hpp"

namespace navbake::fly {

/// Disjoint boxes of free voxels, and which of them share a face.
struct FreeSpace {
    std::vector<IntBox> boxes;
    Lists<std::uint32_t> links;
};

struct FloodSettings {
    /// Where the flood starts, in the world. With none it starts from the sides of the grid.
    std::span<const Vec3> seeds;
    /// Keeps sealed pockets too, except those inside solids and blocked volumes.
    bool keep_islands = false;
    /// Closed meshes are shells with space inside, rather than solids.
    bool hollow = false;
    double radius = 0;
    /// Errors give positions in the axes that have this one up.
    Axis up = Axis::y;
    /// Boxes that an authored link leads from and to.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
};

/// The free space that a flood did not reach.
struct Pockets {
    std::size_t count = 0;
    /// How many of them are the insides of closed meshes.
    std::size_t in_solids = 0;
    double largest_volume = 0;
    Vec3 largest_position;
};

struct Flooded {
    FreeSpace space;
    Pockets dropped;
    /// Whether all free space at the sides of the grid was kept.
    bool keeps_outside = false;
};

/// Keeps the part of `space` that is reachable. `blocked` is a closed mesh round space that is never kept.
/// Throws an `Error` for a seed that is not in free space, and when nothing is left.
[[nodiscard]] Flooded flood(FreeSpace space, const voxel::Grid& grid, std::span<const Triangle> triangles,
                            std::span<const Triangle> blocked, const FloodSettings& settings);

}  // namespace navbake::fly
