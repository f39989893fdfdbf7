#pragma once
// Joins patches across tiles, so that tile borders leave no trace in the polygons.

#include "walk/patches.hpp"

namespace navbake::walk {

/// The most tiles along a side of a slab. Any polygon then fits in half of a 16-bit lattice.
constexpr int kMostSlabTiles = 60;

/// Connected patches of one area type that nowhere lie over one another: a concave polygon with holes.
struct Slab {
    /// In ascending order, which is also the order of their tiles.
    std::vector<std::uint32_t> patches;
    /// The patches of other slabs that adjoin it, in ascending order.
    std::vector<std::uint32_t> fringe;
    Heights heights;
    scene::AreaId area = 0;
};

struct Ground {
    std::vector<Patch> patches;
    std::vector<Slab> slabs;
    /// For each patch; `kNone` for one that was left out.
    std::vector<std::uint32_t> slab_of;

    /// Those of `among`, which is in ascending order, that lie in a stretch of one column of tiles.
    [[nodiscard]] std::span<const std::uint32_t> in_tiles(std::span<const std::uint32_t> among, Point first,
                                                          Point last) const;
};

/// For each patch, whether it belongs to ground inside one of the closed `solids`.
[[nodiscard]] std::vector<bool> find_buried(std::span<const Patch> patches, std::span<const Triangle> solids,
                                            const Gait& gait);

/// Joins the longest borders first, so that the cuts between storeys fall on stairs and in doorways.
[[nodiscard]] Ground join_slabs(std::vector<Patch> patches, const std::vector<bool>& left_out);

/// Reads the true floor under one slab.
class FloorReader {
public:
    FloorReader(const Ground& ground, std::uint32_t slab) : ground_(ground), slab_(ground.slabs[slab]) {}

    /// `place` may lie on the slab's rim, or beyond it where the border with another slab was straightened.
    [[nodiscard]] FloorMap::Sample at(Vec3 place) {
        const Point dot{floor_to_int(place.x), floor_to_int(place.z)};
        if (latest_ != nullptr) {
            if (const auto sample = latest_->sample(dot, place)) return *sample;
        }
        return search(dot, place);
    }

    /// Calls `take(FloorMap::Sample)` for `count` corners of the grid, `stride` apart in x.
    template <class Take>
    void along_row(Point first, int stride, int count, Take&& take) {
        for (int done = 0; done < count; ++done) {
            if (latest_ != nullptr)
                done += latest_->sample_row(first + Point{done * stride, 0}, stride, count - done, take);
            const Point dot = first + Point{done * stride, 0};
            if (done < count) take(search(dot, to_vec(dot)));
        }
    }

private:
    [[nodiscard]] FloorMap::Sample search(Point dot, Vec3 place);
    [[nodiscard]] std::optional<FloorMap::Sample> own(Point dot, Vec3 place);

    const Ground& ground_;
    const Slab& slab_;
    const FloorMap* latest_ = nullptr;
};

}  // namespace navbake::walk
