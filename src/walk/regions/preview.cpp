#include "walk/regions/layer_regions.hpp"

namespace navbake::walk {

void show_regions(const RegionSet& ground, const GridSettings& grid, const ShowStage& show_stage) {
    StageMesh by_region(ground.regions.size()), by_layer(ground.layers.size());
    for (std::size_t index = 0; index < ground.regions.size(); ++index) {
        const TileRegion& region = ground.regions[index];
        std::vector<Triangle>& squares = by_region[index];
        for (int place = 0; place < kTileBlocks * kTileBlocks; ++place) {
            const Point block = region.tile * kTileBlocks + Point{place % kTileBlocks, place / kTileBlocks};
            const auto floor = region.floor.at(block_centre(block), to_vec(block_centre(block)));
            if (!floor) continue;
            const auto corner = [&](int x, int z) {
                return grid.to_metres(to_vec((block + Point{x, z}) * kBlockSamples, floor->y));
            };
            squares.push_back({corner(0, 0), corner(0, 1), corner(1, 1)});
            squares.push_back({corner(0, 0), corner(1, 1), corner(1, 0)});
        }
        const std::uint32_t layer = ground.layer_of[index];
        if (layer != kNone) by_layer[layer].insert(by_layer[layer].end(), squares.begin(), squares.end());
    }
    show_stage("voxels", by_region);
    show_stage("slabs", by_layer);
}

}  // namespace navbake::walk
