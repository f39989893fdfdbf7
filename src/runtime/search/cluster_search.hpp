#pragma once

#include "runtime/search/cluster_flood.hpp"
#include "runtime/search/cluster_graph.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

/// A* over clusters, as in HPA* (Botea, Mueller and Schaeffer, 2004). As in PRA* (Sturtevant and Buro, 2005), its route
/// is widened to a corridor, in which the regions are then searched.
///
/// Costs are those of straight lines between borders, so they need no tables that an edit or a filter would outdate.
/// Whether there is a route at all is exact.
class NAVBAKE_API ClusterSearch {
public:
    enum class State : std::uint8_t { running, found, exhausted, overflowed };

    ClusterSearch(const Layer& layer, const QueryMemory& memory);

    /// The layer must have clusters, and both places must be in regions.
    void begin(const Layer& layer, const Place& from, const Place& to, const Filter& filter);
    /// Expands one cluster.
    State step();

    /// Once a route is found: whether the search of regions, which has come to this one, should go on from it. That is
    /// so if it is in the corridor, and not far behind the furthest cluster of the route that the search has come to.
    [[nodiscard]] bool admit(RegionId region);

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Node {
        /// Where the route enters the cluster.
        Vec3 point;
        double cost = 0;
        /// Of a metre in the cluster.
        double price = 0;
        std::uint32_t parent = kNone;
    };

    [[nodiscard]] double length_of(Vec3 from, Vec3 to) const {
        return layer_->kind == LayerKind::walk ? flat_distance(from, to) : distance(from, to);
    }
    [[nodiscard]] double payable(double cost) const {
        return cost == Filter::kClosed ? std::max(lowest_cost_, 1.0) : cost;
    }
    [[nodiscard]] Vec3 crossing(const Box& border, Vec3 from, Vec3 to) const;

    [[nodiscard]] bool is_goal_cut_off();
    void expand(std::uint32_t node);
    void widen(std::uint32_t last);

    const Layer* layer_;
    const Filter* filter_ = nullptr;
    Place goal_;
    ClusterId goal_cluster_ = 0;
    double lowest_cost_ = 1;

    OpenList open_;
    Storage<Node> nodes_;

    /// The route's clusters from the goal back, and then those beside them.
    KeyTable corridor_;
    std::uint32_t route_size_ = 0;
    /// For each, the metres of the route that are left beyond it.
    Storage<double> to_go_;
    /// In metres: how far the search may lag, and so the most that may be left beyond a cluster that it still needs.
    double most_lag_ = 0, most_to_go_ = 0;

    /// Goes out from the goal, so that one on a small island is refused without a search of the mainland.
    ClusterFlood round_goal_;
    bool may_be_cut_off_ = false;
    std::uint32_t steps_ = 0;
};

}  // namespace navbake::runtime

#include "geometry/pop_macros.h"
