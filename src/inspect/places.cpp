#include "inspect/places.hpp"

#include <map>

#include "inspect/reachability.hpp"

namespace navbake::inspect {
namespace {

void sort_by_size(std::vector<Place>& places) {
    std::ranges::stable_sort(places, std::greater(), [](const Place& place) { return place.totals.measure; });
}

}  // namespace

std::vector<Place> islands_of(const LayerStatistics& statistics) {
    std::vector<Place> islands;
    islands.reserve(statistics.components.size());
    for (const RegionTotals& totals : statistics.components) islands.push_back({std::uint32_t(islands.size()), totals});
    sort_by_size(islands);
    return islands;
}

OneWayPlaces one_way_places(const Layer& layer) {
    if (layer.joins.empty()) return {};
    const StrongComponents strong = strong_components(layer);
    std::vector<Place> places(strong.count);
    layer.for_each_region([&](const Region& region) {
        Place& place = places[strong.of[region.id()]];
        place.component = layer.components[region.id()];
        place.strong_component = strong.of[region.id()];
        place.totals.add(layer, region, measure_of(layer, region), bounds_of(layer, region));
    });

    std::map<std::uint32_t, std::uint32_t> largest;
    for (std::uint32_t id = 0; id < strong.count; ++id) {
        std::uint32_t& best = largest.try_emplace(places[id].component, id).first->second;
        if (places[id].totals.measure > places[best].totals.measure) best = id;
    }
    std::vector<std::uint32_t> mains;
    mains.reserve(largest.size());
    for (const auto& [component, id] : largest) mains.push_back(id);
    const std::vector<bool> has_way_in = reached_from(layer, strong, mains, Direction::onward),
                            has_way_out = reached_from(layer, strong, mains, Direction::back);

    OneWayPlaces found{.strong_components = strong.of};
    for (std::uint32_t id = 0; id < strong.count; ++id) {
        if (!has_way_in[id]) found.no_way_in.push_back(places[id]);
        if (!has_way_out[id]) found.traps.push_back(places[id]);
    }
    sort_by_size(found.no_way_in);
    sort_by_size(found.traps);
    return found;
}

std::vector<NamedLink> named_links(const Layer& layer) {
    std::vector<NamedLink> links;
    links.reserve(layer.link_names.size());
    for (const std::string_view name : layer.link_names) links.push_back({name});
    for (const format::StoredJoin& stored : layer.joins) {
        if (stored.name == 0) continue;
        NamedLink& link = links[stored.name - 1];
        const Join join = layer.join(stored);
        if (!link.join) {
            link.join = join;
        } else if (distance(join.start_a, link.join->end_a) < distance(join.start_a, link.join->start_a)) {
            link.is_two_way = true;
        }
    }
    return links;
}

}  // namespace navbake::inspect
