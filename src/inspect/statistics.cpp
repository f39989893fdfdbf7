#include "inspect/statistics.hpp"

namespace navbake::inspect {

void RegionTotals::add(const Layer& layer, const Region& region, double size, const Box& box) {
    ++regions;
    measure += size;
    bounds.add(box);
    if (size <= largest) return;
    largest = size;
    position = centre_of(layer, region);
}

LayerStatistics statistics_of(const Layer& layer) {
    LayerStatistics statistics{.components = std::vector<RegionTotals>(layer.component_count),
                               .areas = std::vector<RegionTotals>(layer.areas.size()),
                               .links = layer.joins.size()};
    layer.for_each_region([&](const Region& region) {
        const double measure = measure_of(layer, region);
        const Box bounds = bounds_of(layer, region);
        RegionTotals& component = statistics.components[layer.components[region.id()]];
        for (RegionTotals* totals : {&statistics.all, &component, &statistics.areas[region.area()]})
            totals->add(layer, region, measure, bounds);
        std::size_t neighbours = 0;
        layer.for_each_neighbour(region, [&](const Region&) { ++neighbours; });
        statistics.links += neighbours;
        if (layer.kind == LayerKind::walk)
            statistics.open_edges += region.piece().link_counts[region.index] - neighbours;
    });
    return statistics;
}

}  // namespace navbake::inspect
