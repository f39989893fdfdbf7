#pragma once
// A* for all three kinds of layer. They differ only in how a node is expanded. A search that grows large finds a route
// over the clusters above the regions, and from then on keeps to a corridor round that.

#include "runtime/filter.hpp"
#include "runtime/query_memory.hpp"
#include "runtime/search/cell_cache.hpp"
#include "runtime/search/cluster_search.hpp"
#include "runtime/search/polyanya.hpp"
#include "runtime/search/portal_cache.hpp"

namespace navbake::runtime {

/// A region, and the cost of the way to its nearest point.
struct Reached {
    RegionId region = kNoRegion;
    double cost = 0;
};

enum class Precision : std::uint8_t {
    /// A long path keeps to a corridor of clusters.
    rough,
    close,
    /// As `close`, with more samples on the ground.
    exact,
};

class NAVBAKE_API Search {
public:
    /// `overflowed`: it needs more than `QueryMemory::most_nodes`.
    enum class State : std::uint8_t { running, found, exhausted, overflowed };

    /// The layer must outlive it.
    explicit Search(const Layer& layer, const QueryMemory& memory = {});

    /// Turns to another layer of the same kind, and ends any search.
    void use(const Layer& layer);

    /// Both places must be in regions. `filter` must last until the search ends. With `settle`, a search that cannot
    /// reach the goal keeps the route to the point nearest to it.
    void begin(const Place& from, const Place& to, const Filter& filter, bool settle = false,
               Precision precision = Precision::close);

    /// Expands at most `budget` nodes.
    State run(std::uint32_t budget = UINT32_MAX);

    /// Appends the route that was found or settled for.
    void append_route(Corridor& corridor) const;
    /// Whether no other corridor of polygons than that route's holds a better path.
    [[nodiscard]] bool is_route_best() const { return uses_polyanya_; }
    /// Where an exhausted search settled, if it was asked to and reached an open place.
    [[nodiscard]] std::optional<Vec3> settled_at() const;

    /// Starts a search without a goal, which `next_reached` then steps through.
    void begin_flood(const Place& from, const Filter& filter);
    /// Each open region that can be reached, once, cheapest first.
    [[nodiscard]] std::optional<Reached> next_reached();
    /// The cost of a way to a point of the region that was reached last.
    [[nodiscard]] double cost_in_reached(Vec3 point) { return cost_to(reached_node_, point); }

    /// The cheapest metre under the current filter.
    [[nodiscard]] double lowest_cost() const { return lowest_cost_; }

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    enum class Phase : std::uint8_t {
        /// All regions are searched, to the end.
        flat,
        /// All regions are searched, while the search is small.
        short_range,
        clusters,
        corridor,
    };

    /// A cell or a waypoint; on the ground, one way through one portal, since which side of a long polygon a route
    /// enters by matters.
    struct Node {
        /// The cost is known up to `point`: where the region is entered or, on the ground, the route's last bend.
        Vec3 point;
        double cost = 0;
        std::uint32_t parent = kNone;
        RegionId region = 0;
        std::uint32_t index = 0;
        Entry entry = Entry::start;
    };

    /// What a node on the ground has besides.
    struct Funnel {
        Edge portal;
        /// The corners that bound what the last bend can see through the portals since, and whose portals they end.
        Edge sight;
        std::uint32_t right_node = kNone, left_node = kNone;
        /// Scratch: the next node of the route that is being pulled taut.
        std::uint32_t onward = kNone;

        /// For a route that starts afresh at a point.
        static Funnel at(Vec3 point) { return {{point, point}, {point, point}}; }
    };

    using Found = OpenList::Found;

    // The keys of nodes. A portal's is the first region of its frame, and its number.
    static OpenList::Key key_of(RegionId cell_or_waypoint) { return {0, cell_or_waypoint}; }
    static OpenList::Key key_of(const StoredJoin& join, std::uint32_t index) {
        return {kMaxRegions + join.from, index};
    }
    static constexpr OpenList::Key kStart{kNone, 0}, kGoal{kNone, 1};
    /// The group of the nodes that stand for the rest of a cell's neighbours. Such a node has no region, and its index
    /// is that of their first ranks.
    static constexpr std::uint32_t kRest = kNone - 1;

    /// Keeps `value` if it is the best way to the node so far, and says whether it did.
    bool offer(const Found& found, const Node& value, double estimate);
    /// The same on the ground.
    void offer(const Found& found, const Node& value, const Funnel& funnel, double estimate);
    [[nodiscard]] const StoredJoin& join_into(const Node& node) const {
        return join_list(*layer_, nodes_[node.parent].region)[node.index];
    }

    void restart();
    void run_polyanya(std::uint32_t& budget);
    void settle();
    void step_regions();
    void step_clusters();
    void consider_settling(std::uint32_t node);
    void expand(std::uint32_t node);
    void expand_waypoint(std::uint32_t node);
    // These five are in search_flight.cpp.
    void expand_cell(std::uint32_t node);
    void expand_rest(std::uint32_t node);
    /// Queues the best of the neighbours that `rest` stands for. Returns the estimate of the next, if one is left.
    std::optional<double> cross_best_face(const Node& rest, const Region& cell, std::span<const FaceBlock> blocks);
    /// Says whether it queued the cell beyond.
    bool cross_face(std::uint32_t node, const Region& cell, const FaceBlock& block, std::size_t slot);
    void cross_overlap(std::uint32_t parent, const StoredJoin& portal);
    // These four are in search_ground.cpp.
    void expand_floor(std::uint32_t node);
    void cross_join(const Found& found, const Node& value, const Join& portal);
    /// `aim` is where the goal lies, or seems to, beyond the portal. No estimate is taken to be below `least`.
    void cross_portal(const Found& found, Node value, const Edge& portal, Vec3 aim, double least);
    /// Takes the route of `value.parent` on through `funnel.portal`: sets the last bend, its cost and its sight.
    void pull_through(std::uint32_t node, Node& value, Funnel& funnel);
    void take_join(std::uint32_t parent, const StoredJoin& stored);
    /// The cost of going on from a node to a point of its region.
    [[nodiscard]] double cost_to(std::uint32_t node, Vec3 point);
    /// An agent that leaves a closed place pays `leaving_price_` for each metre of it.
    [[nodiscard]] double payable(double cost) const { return cost == Filter::kClosed ? leaving_price_ : cost; }
    [[nodiscard]] double price(RegionId region) const { return payable(filter_->cost_in(*layer_, region)); }
    [[nodiscard]] bool is_closed(RegionId region) const { return filter_->cost_in(*layer_, region) == Filter::kClosed; }
    [[nodiscard]] bool may_enter(RegionId from, RegionId to) const {
        return !is_closed(to) || filter_->may_enter(*layer_, from, to);
    }
    [[nodiscard]] double remaining(Vec3 from) const;

    const Layer* layer_;
    const Filter* filter_ = nullptr;
    Place start_, goal_;
    double lowest_cost_ = 1, leaving_price_ = 1;
    State state_ = State::exhausted;
    Phase phase_ = Phase::flat;
    Precision precision_ = Precision::close;
    bool uses_polyanya_ = false;
    /// The nodes that `polyanya_` may still expand at short range.
    std::uint32_t short_range_left_ = 0;
    std::optional<LandmarkHeuristic> heuristic_;
    /// The landmark heuristic knows only vertices, so that a join inherits this: the estimate of the node that it
    /// leaves.
    double level_ = 0;

    bool may_settle_ = false;
    std::uint32_t settled_node_ = kNone, reached_node_ = kNone;
    Vec3 settled_point_;

    std::uint32_t goal_node_ = kNone;
    OpenList open_;
    Storage<Node> nodes_;
    Storage<Funnel> funnels_;
    PortalCache portals_;
    CellCache cells_;
    Storage<FaceBlock::Ranks> ranks_;
    ClusterSearch clusters_;
    Polyanya polyanya_;
    /// The polygons that a flood has reached.
    KeyTable flooded_;
};

}  // namespace navbake::runtime
