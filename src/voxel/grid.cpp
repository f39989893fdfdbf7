#include "voxel/grid.hpp"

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
