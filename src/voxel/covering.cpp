#include <fmt/core.h>

#include "support/error.hpp"
#include "voxel/grid.hpp"

namespace navbake::voxel {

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

}  // namespace navbake::voxel
