#pragma once
// Places that are cut off, and named links. Lists of places have the largest first.

#include "inspect/statistics.hpp"

namespace navbake::inspect {

struct Place {
    std::uint32_t component = 0;
    RegionTotals totals;
    /// Only for a one-way place.
    std::uint32_t strong_component = 0;
};

[[nodiscard]] std::vector<Place> islands_of(const LayerStatistics& statistics);

/// The strong components that no path leads to from the largest one of their island, and those that none leads back
/// from.
struct OneWayPlaces {
    std::vector<Place> no_way_in, traps;
    /// By region id. Empty in a layer without joins.
    std::vector<std::uint32_t> strong_components;
};

[[nodiscard]] OneWayPlaces one_way_places(const Layer& layer);

struct NamedLink {
    std::string_view name;
    /// One direction. Unset for a link that the bake left out.
    std::optional<Join> join;
    bool is_two_way = false;
};

[[nodiscard]] std::vector<NamedLink> named_links(const Layer& layer);

}  // namespace navbake::inspect
