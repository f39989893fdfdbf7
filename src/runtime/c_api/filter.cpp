// The filter of a query.

#include "runtime/c_api/handles.hpp"

using namespace navbake;
using namespace navbake::runtime;

namespace {

bool is_join_kind(navbake_join_kind kind) { return std::size_t(kind) < kJoinKinds; }

}  // namespace

bool navbake_set_area_cost(navbake_query* query, const char* area, float cost) {
    return query->filter.set_area_cost(area, cost);
}

bool navbake_set_volume_open(navbake_query* query, const char* volume, bool open) {
    return query->filter.set_volume_open(volume, open);
}

bool navbake_set_volume_index_open(navbake_query* query, size_t index, bool open) {
    if (index >= query->layer().volumes.size()) return false;
    query->filter.set_volume_open(index, open);
    return true;
}

bool navbake_set_link_open(navbake_query* query, const char* link, bool open) {
    return query->filter.set_link_open(link, open);
}

bool navbake_set_link_cost(navbake_query* query, const char* link, float factor) {
    return query->filter.set_link_cost(link, factor);
}

bool navbake_set_kind_open(navbake_query* query, navbake_join_kind kind, bool open) {
    if (!is_join_kind(kind)) return false;
    query->filter.set_kind_open(JoinKind(kind), open);
    return true;
}

bool navbake_set_kind_cost(navbake_query* query, navbake_join_kind kind, float factor) {
    return is_join_kind(kind) && query->filter.set_kind_cost(JoinKind(kind), factor);
}

bool navbake_is_volume_open(const navbake_query* query, size_t index) {
    return index < query->layer().volumes.size() && query->filter.is_volume_open(index);
}

float navbake_area_cost(const navbake_query* query, size_t area) {
    return area < query->layer().areas.size() ? query->filter.costs[area] : Filter::kClosed;
}

double navbake_region_cost(const navbake_query* query, uint32_t region) {
    const Layer& layer = query->layer();
    const bool exists = region == kNoRegion || (region < layer.id_count && layer.exists(region));
    return exists ? query->filter.cost_in(layer, region) : Filter::kClosed;
}

double navbake_join_cost(const navbake_query* query, size_t join) {
    const Layer& layer = query->layer();
    if (join >= layer.joins.size() || !query->filter.allows(layer.joins[join])) return Filter::kClosed;
    return query->filter.cost_on(layer, layer.joins[join]);
}

double navbake_lowest_cost(const navbake_query* query) { return query->filter.lowest_cost(); }

void navbake_reset_filter(navbake_query* query) { query->filter = Filter(query->layer(), query->resource()); }

void navbake_copy_filter(navbake_query* query, const navbake_query* source) { query->filter = source->filter; }
