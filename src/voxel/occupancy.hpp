#pragma once

#include "support/lists.hpp"
#include "voxel/grid.hpp"

namespace navbake::voxel {

/// The voxels of a grid in which some point is within the agent's radius of the geometry.
/// Tiles are made on request, so that only those being worked on are in memory. The geometry must outlive this.
class Occupancy {
public:
    /// `triangles` and `solids` are in the world, and `radius` is in metres.
    /// A solid box blocks the voxels that it overlaps, but not those that it only touches.
    Occupancy(const Grid& grid, std::span<const Triangle> triangles, std::span<const Box> solids, double radius);

    [[nodiscard]] const Grid& grid() const { return grid_; }

    /// In the tile's own coordinates. Safe to call from many threads.
    [[nodiscard]] Tile tile(std::size_t index) const;

private:
    [[nodiscard]] Triangle in_voxels(const Triangle& triangle, Int3 corner) const;
    [[nodiscard]] Box in_voxels(const Box& box, Int3 corner) const;

    Grid grid_;
    std::span<const Triangle> triangles_;
    std::span<const Box> solids_;
    double radius_;  ///< In voxels.
    Lists<std::uint32_t> triangles_of_tile_, solids_of_tile_;
};

}  // namespace navbake::voxel
