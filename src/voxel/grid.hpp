#pragma once

#include "geometry/transform.hpp"
#include "voxel/tile.hpp"

namespace navbake::voxel {

/// The longest side of a grid, in voxels.
constexpr int kMaxSide = 65'000;
constexpr double kMaxVoxels = 1e12;
/// The most voxel faces that the geometry's surface may cover. Time and memory follow this figure.
constexpr double kMaxSurface = 1e9;

/// A box of cubic voxels, placed in the world and divided into tiles.
struct Grid {
    Vec3 origin;
    double cell = 1;
    Int3 size;

    /// Covers `bounds` from its low corner, rounded up to whole cells. `surface` is the geometry's area in square
    /// metres. Past a limit, throws `Exit::limit_passed` with a cell size that would fit.
    static Grid covering(const Box& bounds, double cell, double surface);

    [[nodiscard]] Transform to_world() const {
        return Transform::translation(origin) * Transform::scaling(Vec3::all(cell));
    }
    [[nodiscard]] Vec3 to_voxels(Vec3 p) const { return (p - origin) / cell; }
    [[nodiscard]] std::vector<Triangle> to_voxels(std::span<const Triangle> triangles) const;
    [[nodiscard]] Box bounds() const { return {origin, origin + to_vec(size) * cell}; }

    [[nodiscard]] Int3 tiles() const { return (size + Int3::all(Tile::kSize - 1)) / Tile::kSize; }
    [[nodiscard]] std::size_t tile_count() const { return std::size_t(tiles().x) * tiles().y * tiles().z; }
    /// The voxels of a tile, which are fewer at the grid's high sides.
    [[nodiscard]] IntBox tile_box(std::size_t index) const;

    /// Calls `visit(index)` for each tile that holds one of `voxels`.
    template <class Visit>
    void for_each_tile(const IntBox& voxels, Visit&& visit) const {
        const IntBox inside = intersection(voxels, {{}, size});
        if (!inside.has_volume()) return;
        const Int3 lo = inside.lo / Tile::kSize, hi = (inside.hi - Int3::all(1)) / Tile::kSize, count = tiles();
        for (int z = lo.z; z <= hi.z; ++z) {
            for (int y = lo.y; y <= hi.y; ++y) {
                for (int x = lo.x; x <= hi.x; ++x) visit(static_cast<std::uint32_t>((z * count.y + y) * count.x + x));
            }
        }
    }
};

/// The smallest of 1, 2, 2.5, 4 and 5 times a power of ten that is at least `length`.
[[nodiscard]] double round_up_nicely(double length);

}  // namespace navbake::voxel
