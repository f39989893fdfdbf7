#include "voxel/grid.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace navbake::voxel {

double round_up_nicely(double length) {
    // Dividing by an exact power of ten gives the double that the same decimal would be parsed to.
    double power = 1;
    while (length * power < 1 && power < 1e15) power *= 10;
    for (double decade = 1; decade < kHuge; decade *= 10) {
        for (const double step : {1.0, 2.0, 2.5, 4.0, 5.0}) {
            if (step * decade / power >= length) return step * decade / power;
        }
    }
    return length;
}

Grid Grid::covering(const Box& bounds, double cell, double surface) {
    const Vec3 extent = bounds.size();
    const auto voxels_at = [&](double edge) {
        const auto whole = [&](double length) {
            return std::max(1.0, std::ceil(length / edge - tolerance::kArithmetic));
        };
        return Vec3{whole(extent.x), whole(extent.y), whole(extent.z)};
    };
    const auto fits = [&](double edge) {
        const Vec3 n = voxels_at(edge);
        return n[largest_axis(n)] <= kMaxSide && n.x * n.y * n.z <= kMaxVoxels && surface / edge / edge <= kMaxSurface;
    };
    const Vec3 count = voxels_at(cell);
    if (fits(cell)) return {bounds.lo, cell, floor_to_int(count)};

    double enough = cell;
    while (!fits(enough) && enough < 1e100) enough = round_up_nicely(enough * 1.01);
    throw Error(
        Exit::limit_passed,
        fmt::format("a grid of {:.0f} x {:.0f} x {:.0f} voxels with {:.2g} on surfaces passes the limit of {} a side, "
                    "{:g} in all and {:g} on surfaces; --cell {:g} would fit, or set smaller --bounds",
                    count.x, count.y, count.z, surface / cell / cell, kMaxSide, kMaxVoxels, kMaxSurface, enough));
}

std::vector<Triangle> Grid::to_voxels(std::span<const Triangle> triangles) const {
    std::vector<Triangle> result;
    result.reserve(triangles.size());
    for (const Triangle& t : triangles) result.push_back({to_voxels(t[0]), to_voxels(t[1]), to_voxels(t[2])});
    return result;
}

IntBox Grid::tile_box(std::size_t index) const {
    const Int3 count = tiles();
    const int i = static_cast<int>(index);
    const Int3 lo = Int3{i % count.x, i / count.x % count.y, i / count.x / count.y} * Tile::kSize;
    return {lo, min(lo + Int3::all(Tile::kSize), size)};
}

}  // namespace navbake::voxel
