#pragma once

#include <functional>

#include "walk/polymesh/poly_mesh.hpp"

namespace navbake::walk {

/// Every costly step of a bake passes through here, with all that it reads. This class runs each one, and `CachedSteps`
/// answers those that an earlier bake has run. Any thread may call.
class Steps {
public:
    template <class Result>
    using Step = std::function<Result()>;

    virtual ~Steps() = default;

    /// From a tile's triangles and volumes to its regions.
    virtual TileRegions tile(const Tiles&, std::size_t /*tile*/, const Step<TileRegions>& run) { return run(); }

    /// From a layer region's traced contours to its polygons.
    virtual ConvexPartition partition(const ContourSet&, const Step<ConvexPartition>& run) { return run(); }

    /// Comes between the last of those and the first of the next.
    virtual void before_detail(const RegionSet&) {}

    /// From some polygons and the floor round them to their height detail.
    virtual std::vector<Detail> detail(const PolyMesh&, std::span<const std::uint32_t> /*polys*/,
                                       const Step<std::vector<Detail>>& run) {
        return run();
    }
};

}  // namespace navbake::walk
