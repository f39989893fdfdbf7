// The graph above the regions. A cluster is a connected set of nearby regions with one area type and one zone, so a
// filter treats them all alike. A border is all the ways from one cluster into another.
#pragma once

#include <bit>

#include "format/piece.hpp"

#include "geometry/push_macros.h"

namespace navbake::format {

using ClusterId = std::uint32_t;

/// What a border has in place of the index of a join: it is crossed without a jump, a bridge or an authored link.
constexpr std::uint32_t kOpenBorder = UINT32_MAX;
/// The same for one that cannot be crossed. It says that a border of the other cluster leads here.
constexpr std::uint32_t kArrival = UINT32_MAX - 1;

struct StoredBorder {
    /// Round the places where it is left, on the lattice of `Clusters::step_in`.
    StoredBox bounds;
    ClusterId to;
    /// An index into the layer's joins, for one that stands for all of its kind, name, area and zone.
    std::uint32_t join;
};

/// Those of a baked layer. A small layer has none.
struct Clusters {
    /// Runs of consecutive regions share a cluster. A word has a bit for each of 32 regions, set where a run starts.
    std::span<const std::uint32_t> run_starts;
    /// For each word, the runs that start before it.
    Numbers runs_before;
    Numbers of_run;

    /// One region of each cluster.
    Numbers regions;
    Numbers border_starts;
    std::span<const StoredBorder> borders;

    [[nodiscard]] bool empty() const { return run_starts.empty(); }

    [[nodiscard]] ClusterId of(RegionId id) const {
        return of_run[runs_before[id / 32] + std::popcount(run_starts[id / 32] << (31 - id % 32)) - 1];
    }

    /// The metres between points of the borders' lattice, which starts at the lowest corner of the layer's bounds.
    [[nodiscard]] static double step_in(const Box& bounds) {
        return std::max(bounds.size()[largest_axis(bounds.size())], tolerance::kNegligible) / kLatticeMax;
    }
};

/// In a live layer a cluster lies in one page. Its id is that of its first region.
struct PageCluster {
    /// A bit for each region of the page.
    std::uint64_t regions = 0;
    std::uint32_t first_border = 0, border_count = 0;
};

/// It names the regions beyond, whether they exist or not, so that it stays true when their page changes.
struct PageBorder {
    Box bounds;
    /// A bit for each region of the page with the number `page`.
    std::uint64_t regions = 0;
    std::uint32_t page = 0;
    /// As in `StoredBorder`, among the joins of its own page.
    std::uint32_t join = kOpenBorder;
};

}  // namespace navbake::format

#include "geometry/pop_macros.h"
