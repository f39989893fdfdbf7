#include "inspect/census.hpp"

namespace navbake::inspect {

Census take_census(const Layer& layer) {
    Census census{.components = std::vector<Tally>(layer.component_count),
                  .areas = std::vector<Tally>(layer.areas.size()),
                  .links = layer.joins.size()};
    layer.for_each_region([&](const Region& region) {
        const double measure = measure_of(layer, region);
        const Box bounds = bounds_of(layer, region);
        Tally& component = census.components[layer.components[region.id()]];
        for (Tally* tally : {&census.all, &component, &census.areas[region.area()]}) {
            ++tally->regions;
            tally->measure += measure;
            tally->bounds.add(bounds);
            if (measure <= tally->largest) continue;
            tally->largest = measure;
            tally->position = centre_of(layer, region);
        }

        std::size_t neighbours = 0;
        layer.for_each_neighbour(region, [&](const Region&) { ++neighbours; });
        census.links += neighbours;
        if (layer.kind == LayerKind::walk) census.open_edges += region.piece().link_counts[region.index] - neighbours;
    });
    return census;
}

}  // namespace navbake::inspect
