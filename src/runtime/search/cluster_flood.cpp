#include "runtime/search/cluster_flood.hpp"

#include "runtime/search/cluster_graph.hpp"

namespace navbake::runtime {

void ClusterFlood::begin(const Layer& layer, RegionId from, Vec3 aim, const Filter* filter) {
    layer_ = &layer;
    filter_ = filter;
    aim_ = aim;
    open_.clear();
    open_.offer(open_.find({.index = ClusterGraph(layer).cluster_of(from)}), 0);
}

bool ClusterFlood::leads_to(ClusterId from, ClusterId to) const {
    const ClusterGraph graph(*layer_);
    const std::span<const StoredJoin> joins = join_list(*layer_, graph.region_of(from));
    bool leads = false;
    graph.for_each_border(from, [&](const ClusterGraph::Border& border) {
        if (border.to != to || border.join == kArrival) return;
        leads |= border.join == kOpenBorder || filter_->may_start(*layer_, joins[border.join]);
    });
    return leads;
}

std::optional<ClusterId> ClusterFlood::next() {
    if (open_.empty()) return std::nullopt;
    const ClusterId cluster = open_.key(open_.pop().node).index;
    const ClusterGraph graph(*layer_);
    graph.for_each_border(cluster, [&](const ClusterGraph::Border& border) {
        const OpenList::Found found = open_.find({.index = border.to});
        if (found.node < open_.seen()) return;
        if (filter_ != nullptr) {
            if (filter_->cost_in(*layer_, graph.region_of(border.to)) == Filter::kClosed) return;
            if (border.join != kOpenBorder && !leads_to(border.to, cluster)) return;
        }
        open_.offer(found, distance_squared(border.bounds, aim_));
    });
    return cluster;
}

namespace {

ClusterFlood flood_for(const Layer& layer, const QueryMemory& memory) {
    return {layer.pages != nullptr ? memory.first_clusters(layer) : 0, memory};
}

}  // namespace

Connectivity::Connectivity(const Layer& layer, const QueryMemory& memory)
    : floods_{flood_for(layer, memory), flood_for(layer, memory)} {}

bool Connectivity::connected(const Layer& layer, const Place& a, const Place& b) {
    if (layer.pages == nullptr || ClusterGraph(layer).empty()) return layer.connected(a.region, b.region);
    floods_[0].begin(layer, a.region, b.point);
    floods_[1].begin(layer, b.region, a.point);
    for (std::size_t side = 0;; side = 1 - side) {
        const std::optional<ClusterId> cluster = floods_[side].next();
        if (!cluster) return floods_[side].overflowed();
        if (floods_[1 - side].has_seen(*cluster)) return true;
    }
}

}  // namespace navbake::runtime
