#include "fly/boxes.hpp"

#include <atomic>
#include <tuple>

#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// Pushes the six sides of `box` out in turn until each meets something. Taking turns keeps boxes near to cubes, which
/// gives straighter searches than slabs do. A side's step doubles while it succeeds, so far walls cost few tests.
IntBox grow(IntBox box, const voxel::Tile& taken, const IntBox& limit) {
    std::array<int, 6> steps{};
    steps.fill(std::max(1, box.size().x / 4));
    std::array<bool, 6> met{};
    for (bool moving = true; moving;) {
        moving = false;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const bool high = side % 2 == 1;
            int& step = steps[side];
            step = std::min(step, high ? limit.hi[axis] - box.hi[axis] : box.lo[axis] - limit.lo[axis]);
            for (; step > 0; step /= 2, met[side] = true) {
                IntBox slab = box;
                slab.lo[axis] = high ? box.hi[axis] : box.lo[axis] - step;
                slab.hi[axis] = slab.lo[axis] + step;
                if (taken.any(slab)) continue;
                box.add(slab);
                if (!met[side]) step += (step + 3) / 4;
                moving = true;
                break;
            }
        }
    }
    return box;
}

}  // namespace

void cover_with_boxes(voxel::Tile& taken, const IntBox& limit, std::vector<IntBox>& boxes) {
    const Int3 extent = limit.size();
    const int thinnest = std::min({extent.x, extent.y, extent.z, voxel::Tile::kSize / 2});
    const std::function<void(const IntBox&)> claim = [&](const IntBox& cube) {
        boxes.push_back(grow(cube, taken, limit));
        taken.fill(boxes.back());
    };
    for (auto size = static_cast<int>(std::bit_floor(unsigned(thinnest))); size > 0; size /= 2) {
        taken.for_each_clear_cube(size, limit, claim);
    }
}

void fuse_boxes(std::vector<IntBox>& boxes) {
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        const auto section = [&](const IntBox& b) { return std::tuple(b.lo[u], b.lo[v], b.hi[u], b.hi[v]); };
        std::sort(boxes.begin(), boxes.end(), [&](const IntBox& a, const IntBox& b) {
            return std::pair(section(a), a.lo[axis]) < std::pair(section(b), b.lo[axis]);
        });
        std::size_t kept = 0;
        for (const IntBox& box : boxes) {
            if (kept > 0 && boxes[kept - 1].hi[axis] == box.lo[axis] && section(boxes[kept - 1]) == section(box)) {
                boxes[kept - 1].add(box);
            } else {
                boxes[kept++] = box;
            }
        }
        boxes.resize(kept);
    }
}

std::vector<IntBox> free_boxes(const voxel::Occupancy& occupancy, const Progress& progress) {
    const voxel::Grid& grid = occupancy.grid();
    std::atomic<std::size_t> done = 0;
    const auto of_tile = parallel_map(grid.tile_count(), [&](std::size_t index) {
        const IntBox place = grid.tile_box(index);
        voxel::Tile taken = occupancy.tile(index);
        std::vector<IntBox> boxes;
        if (taken.empty()) {
            boxes.push_back({{}, place.size()});
        } else {
            cover_with_boxes(taken, {{}, place.size()}, boxes);
        }
        for (IntBox& box : boxes) box = box.moved(place.lo);
        if (progress) progress(double(++done) / double(grid.tile_count()));
        return boxes;
    });

    // Only boxes that a tile's border cut short can continue in another.
    std::vector<IntBox> inner, on_border;
    for (std::size_t index = 0; index < of_tile.size(); ++index) {
        const IntBox interior = grid.tile_box(index).grown(-1);
        for (const IntBox& box : of_tile[index]) (interior.contains(box) ? inner : on_border).push_back(box);
    }
    fuse_boxes(on_border);
    inner.insert(inner.end(), on_border.begin(), on_border.end());
    return inner;
}

IntBox bounds_of_boxes(std::span<const IntBox> boxes) {
    IntBox bounds;
    for (const IntBox& box : boxes) bounds.add(box);
    return bounds;
}

}  // namespace navbake::fly
