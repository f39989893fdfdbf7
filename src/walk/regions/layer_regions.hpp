#pragma once
// Merges tile regions into layer regions, so that tile borders leave no trace in the polygons. Like those of Recast's
// layer partitioning, they may have holes but never overlap themselves. Below, "region" is short for tile region, and
// "layer" for layer region.

#include "support/stage_mesh.hpp"
#include "walk/regions/tile_regions.hpp"

namespace navbake::walk {

/// The most tiles along a side of a layer. Any polygon then fits in half of a 16-bit lattice.
constexpr int kMostLayerTiles = 60;

/// Connected regions of one area type and zone that nowhere lie over one another: a concave polygon with holes.
struct LayerRegion {
    /// In ascending order, which is also the order of their tiles.
    std::vector<std::uint32_t> regions;
    /// The regions of other layers that adjoin it, in ascending order.
    std::vector<std::uint32_t> neighbours;
    HeightRange heights;
    scene::AreaId area = 0;
    blob::Marks marks;
};

struct RegionSet {
    std::vector<TileRegion> regions;
    std::vector<LayerRegion> layers;
    /// For each region; `kNone` for one that was left out.
    std::vector<std::uint32_t> layer_of;

    /// Those of `among`, which is in ascending order, that lie in a stretch of one column of tiles.
    [[nodiscard]] std::span<const std::uint32_t> in_tiles(std::span<const std::uint32_t> among, Point first,
                                                          Point last) const;
};

/// Leaves out the ground inside the closed `solids`, and islands of under `least_area` square samples. Merges across
/// the longest borders first, so that the cuts between storeys fall on stairs and in doorways.
[[nodiscard]] RegionSet merge_layer_regions(std::vector<TileRegion> regions, std::span<const Triangle> solids,
                                            double least_area, const GridSettings& grid);

/// For `bake --stages`: a square for each block whose middle sample is walkable, grouped by region and then by layer.
void show_regions(const RegionSet& ground, const GridSettings& grid, const ShowStage& show_stage);

/// In samples: how far from a place a `FloorReader` looks for the layer.
constexpr int kFloorSearch = kTileSamples;

/// Reads the true floor under one layer.
class FloorReader {
public:
    FloorReader(const RegionSet& ground, std::uint32_t layer) : ground_(ground), layer_(ground.layers[layer]) {}

    /// `place` may lie on the layer's contour, or beyond it where the border with another layer was simplified.
    [[nodiscard]] FloorHeight at(Vec3 place) {
        const Point sample{floor_to_int(place.x), floor_to_int(place.z)};
        if (latest_ != nullptr) {
            if (const auto height = latest_->at(sample, place)) return *height;
        }
        return search(sample, place);
    }

    /// Calls `take(FloorHeight)` for `count` corners of the grid, `stride` apart in x.
    template <class Take>
    void along_row(Point first, int stride, int count, Take&& take) {
        for (int done = 0; done < count; ++done) {
            if (latest_ != nullptr)
                done += latest_->read_row(first + Point{done * stride, 0}, stride, count - done, take);
            const Point sample = first + Point{done * stride, 0};
            if (done < count) take(search(sample, to_vec(sample)));
        }
    }

private:
    [[nodiscard]] FloorHeight search(Point sample, Vec3 place);
    [[nodiscard]] std::optional<FloorHeight> own(Point sample, Vec3 place);

    const RegionSet& ground_;
    const LayerRegion& layer_;
    const FloorMap* latest_ = nullptr;
};

}  // namespace navbake::walk
