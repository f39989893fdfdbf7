#pragma once

#include "runtime/path/corridor.hpp"

namespace navbake::runtime {

/// Reads the clusters of a layer, baked or live.
class ClusterGraph {
public:
    /// The ways from one cluster into another.
    struct Border {
        ClusterId to;
        /// Round the places where they leave.
        Box bounds;
        /// As in `StoredBorder`. It counts in the `join_list` of the cluster's regions.
        std::uint32_t join;
    };

    explicit ClusterGraph(const Layer& layer) : layer_(&layer) {}

    /// An overlay has no clusters, and neither has a small layer or a live one that is being edited.
    [[nodiscard]] bool empty() const {
        return layer_->pages != nullptr ? !layer_->pages->has_clusters
                                        : layer_->base != nullptr || layer_->clusters.empty();
    }

    [[nodiscard]] ClusterId cluster_of(RegionId region) const {
        if (layer_->pages == nullptr) return layer_->clusters.of(region);
        return region - region % kPageRegions + std::countr_zero(record_of(region).regions);
    }

    /// A filter says the same of each of the cluster's regions as of this one.
    [[nodiscard]] RegionId region_of(ClusterId cluster) const {
        return layer_->pages != nullptr ? cluster : layer_->clusters.regions[cluster];
    }

    /// Calls `visit(Border)`. Each cluster that leads to this one is beyond one of them.
    template <class Visit>
    void for_each_border(ClusterId cluster, Visit&& visit) const {
        if (layer_->pages != nullptr) return for_each_live_border(cluster, visit);
        const Clusters& clusters = layer_->clusters;
        const Vec3 origin = layer_->bounds.lo;
        const double step = Clusters::step_in(layer_->bounds);
        for (std::uint32_t at = clusters.border_starts[cluster], end = clusters.border_starts[cluster + 1]; at < end;
             ++at) {
            const StoredBorder& border = clusters.borders[at];
            const Box box = to_box(border.bounds.value());
            visit(Border{border.to, {origin + box.lo * step, origin + box.hi * step}, border.join});
        }
    }

private:
    [[nodiscard]] const PageCluster& record_of(RegionId region) const {
        const Page& page = layer_->pages->of(region);
        return page.clusters[page.cluster_of[region % kPageRegions]];
    }

    template <class Visit>
    void for_each_live_border(ClusterId cluster, Visit&& visit) const {
        const PageCluster& own = record_of(cluster);
        for (const PageBorder& border :
             std::span(layer_->pages->of(cluster).borders).subspan(own.first_border, own.border_count)) {
            const RegionId first = border.page * kPageRegions;
            const Page& beyond = layer_->pages->of(first);
            for (std::uint64_t left = border.regions & beyond.exists; left != 0;) {
                const std::uint64_t regions = beyond.clusters[beyond.cluster_of[std::countr_zero(left)]].regions;
                visit(Border{first + std::countr_zero(regions), border.bounds, border.join});
                left &= ~regions;
            }
        }
    }

    const Layer* layer_;
};

}  // namespace navbake::runtime
