#pragma once

#include "support/step_cache.hpp"
#include "walk/steps.hpp"

namespace navbake::walk {

/// Keeps the result of each step of one bake under the digest of what the step reads.
class CachedSteps final : public Steps {
public:
    /// All must outlive it.
    CachedSteps(StepCache& cache, const scene::Scene& scene, const Tiles& tiles, const Agent& agent,
                const GridSettings& grid);

    TileRegions tile(const Tiles& tiles, std::size_t tile, const Step<TileRegions>& run) override;
    ConvexPartition partition(const ContourSet& contours, const Step<ConvexPartition>& run) override;
    void before_detail(const RegionSet& ground) override;
    std::vector<Detail> detail(const PolyMesh& mesh, std::span<const std::uint32_t> polys,
                               const Step<std::vector<Detail>>& run) override;

private:
    /// Appends the digests of the regions that a `FloorReader` of the layer can read for places in `box`.
    void add_floors(std::uint32_t layer, const Box& box, std::vector<Digest>& digests) const;

    StepCache& cache_;
    const Tiles& tiles_;
    const GridSettings& grid_;
    Digest settings_;
    /// Of blocked volumes and area volumes, in metres.
    BoxTree<double> volume_bounds_;
    std::vector<Digest> volumes_;
    std::vector<Digest> of_tile_, of_region_;
    const RegionSet* ground_ = nullptr;
};

}  // namespace navbake::walk
