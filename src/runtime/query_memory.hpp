#pragma once

#include "format/allocator.hpp"
#include "runtime/blob.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

/// How much memory a query takes, and from where.
struct QueryMemory {
    static constexpr std::size_t kFewestNodes = 64;

    /// The most regions that a path may cross.
    std::size_t room = 4096;
    /// The search nodes that are allocated when the query is made; fewer if the layer is baked and cannot need them.
    /// A call allocates only if its search is larger than this and than any before it.
    std::size_t nodes = 32768;
    /// A search that needs more nodes than this gives `too_long`, and a flood ends early.
    std::size_t most_nodes = SIZE_MAX;
    /// Null for `operator new`. It must outlive the query.
    std::pmr::memory_resource* resource = nullptr;
    /// A small walk layer has no baked landmarks, so the query measures some when it is made. That takes as long as a
    /// few hundred paths, and makes each up to twice as quick until the query uses another layer.
    bool measures_landmarks = true;

    [[nodiscard]] std::size_t most_first_nodes() const { return std::max(std::min(nodes, most_nodes), kFewestNodes); }

    [[nodiscard]] std::size_t first_nodes(const Layer& layer) const {
        // An overlay has more regions than its base.
        constexpr std::size_t kOverlayFactor = 4, kOverlaySpare = 1024;
        const std::size_t all = std::max<std::size_t>(layer.id_count, layer.corner_count + layer.joins.size());
        const std::size_t useful = layer.pages != nullptr ? kMaxRegions : kOverlayFactor * all + kOverlaySpare;
        return std::min(most_first_nodes(), useful);
    }

    /// The nodes for each search of clusters.
    [[nodiscard]] std::size_t first_clusters(const Layer& layer) const {
        if (layer.pages != nullptr) return first_nodes(layer) / 4;
        return std::min<std::size_t>(first_nodes(layer) / 4, layer.clusters.regions.size);
    }
};

}  // namespace navbake::runtime

#include "geometry/pop_macros.h"
