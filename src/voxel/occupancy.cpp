#include "voxel/occupancy.hpp"

#include "voxel/rasterize.hpp"

namespace navbake::voxel {
namespace {

IntBox voxels_near(const Box& solid, double radius) {
    const Box reach = solid.grown(radius - tolerance::kArithmetic);
    return {floor_to_int(reach.lo), ceil_to_int(reach.hi)};
}

/// Fills the solid grown by a ball, one row along x at a time.
void rasterize_solid(const Box& solid, double radius, const IntBox& limit, Tile& tile) {
    const IntBox rows = intersection(voxels_near(solid, radius), limit);
    if (radius == 0) return tile.fill(rows);
    for (int z = rows.lo.z; z < rows.hi.z; ++z) {
        for (int y = rows.lo.y; y < rows.hi.y; ++y) {
            const double dy = std::max({0.0, solid.lo.y - (y + 1), y - solid.hi.y});
            const double dz = std::max({0.0, solid.lo.z - (z + 1), z - solid.hi.z});
            const double left = radius * radius - dy * dy - dz * dz;
            if (left <= tolerance::kArithmetic) continue;
            const IntBox row = voxels_near(solid, std::sqrt(left));
            tile.fill(intersection({{row.lo.x, y, z}, {row.hi.x, y + 1, z + 1}}, limit));
        }
    }
}

}  // namespace

Occupancy::Occupancy(const Grid& grid, std::span<const Triangle> triangles, std::span<const Box> solids, double radius)
    : grid_(grid), triangles_(triangles), solids_(solids), radius_(radius / grid.cell) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Obstacle obstacle(in_voxels(triangles[i], {}), radius_);
        grid.for_each_tile(obstacle.bounds(), [&](std::uint32_t tile) {
            if (obstacle.may_reach(grid.tile_box(tile))) pairs.emplace_back(tile, i);
        });
    }
    triangles_of_tile_ = Lists<std::uint32_t>::grouped(grid.tile_count(), pairs);

    pairs.clear();
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        grid.for_each_tile(voxels_near(in_voxels(solids[i], {}), radius_),
                           [&](std::uint32_t tile) { pairs.emplace_back(tile, i); });
    }
    solids_of_tile_ = Lists<std::uint32_t>::grouped(grid.tile_count(), pairs);
}

Tile Occupancy::tile(std::size_t index) const {
    const IntBox box = grid_.tile_box(index), limit{{}, box.size()};
    Tile tile;
    for (const std::uint32_t i : triangles_of_tile_[index])
        Obstacle(in_voxels(triangles_[i], box.lo), radius_).rasterize(limit, tile);
    for (const std::uint32_t i : solids_of_tile_[index])
        rasterize_solid(in_voxels(solids_[i], box.lo), radius_, limit, tile);
    return tile;
}

Triangle Occupancy::in_voxels(const Triangle& t, Int3 corner) const {
    const Vec3 shift = to_vec(corner);
    return {grid_.to_voxels(t[0]) - shift, grid_.to_voxels(t[1]) - shift, grid_.to_voxels(t[2]) - shift};
}

Box Occupancy::in_voxels(const Box& box, Int3 corner) const {
    return Box{grid_.to_voxels(box.lo), grid_.to_voxels(box.hi)}.moved(-to_vec(corner));
}

}  // namespace navbake::voxel
