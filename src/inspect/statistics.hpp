#pragma once

#include "inspect/regions.hpp"

namespace navbake::inspect {

/// Totals over some regions, in layer space.
struct RegionTotals {
    std::size_t regions = 0;
    /// The sum of `measure_of`.
    double measure = 0;
    Box bounds;
    /// The centre of the largest region, so a point that can be reached.
    Vec3 position;
    double largest = -1;

    /// `size` and `box` are the region's measure and bounds.
    void add(const Layer& layer, const Region& region, double size, const Box& box);
};

struct LayerStatistics {
    RegionTotals all;
    /// By component id, and by area type.
    std::vector<RegionTotals> components, areas;
    /// Directed, with seams and joins.
    std::size_t links = 0;
    /// Polygon edges that have no neighbour in their piece.
    std::size_t open_edges = 0;
};

[[nodiscard]] LayerStatistics statistics_of(const Layer& layer);

}  // namespace navbake::inspect
