#include "walk/preview.hpp"

namespace navbake::walk {
namespace {

void add_squares(std::vector<Triangle>& triangles, const Patch& patch, const Gait& gait) {
    for (int cell = 0; cell < kTileCells * kTileCells; ++cell) {
        const Point lo = patch.tile * kTileDots + Point{cell % kTileCells, cell / kTileCells} * kCellDots;
        const Point middle = lo + Point{kCellDots / 2, kCellDots / 2};
        const auto floor = patch.floor.sample(middle, to_vec(middle));
        if (!floor) continue;
        const auto corner = [&](int x, int z) {
            return gait.to_metres(to_vec(lo + Point{x, z} * kCellDots, floor->y));
        };
        triangles.push_back({corner(0, 0), corner(0, 1), corner(1, 1)});
        triangles.push_back({corner(0, 0), corner(1, 1), corner(1, 0)});
    }
}

}  // namespace

StageMesh preview_patches(const Ground& ground, const Gait& gait) {
    StageMesh mesh;
    for (const Patch& patch : ground.patches) add_squares(mesh.emplace_back(), patch, gait);
    return mesh;
}

StageMesh preview_slabs(const Ground& ground, const Gait& gait) {
    StageMesh mesh;
    for (const Slab& slab : ground.slabs) {
        mesh.emplace_back();
        for (const std::uint32_t patch : slab.patches) add_squares(mesh.back(), ground.patches[patch], gait);
    }
    return mesh;
}

}  // namespace navbake::walk
