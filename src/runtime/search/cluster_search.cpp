#include "runtime/search/cluster_search.hpp"

namespace navbake::runtime {

namespace {

/// The flood from the goal takes one step for this many of the search.
constexpr std::uint32_t kStepsPerFloodStep = 4;

/// Less of either is quicker, and makes paths longer.
struct CorridorSize {
    /// How far the corridor reaches at least from its route.
    double margin;
    /// How far behind its front the search goes on. Each detour would make A* go back over all that lies behind it.
    double lag;
};

/// In spacings.
constexpr CorridorSize kAmongWaypoints{.margin = 10, .lag = 20};
/// In mean lengths of the route from one border to the next.
constexpr CorridorSize kAmongRegions{.margin = 0.5, .lag = 3};

}  // namespace

ClusterSearch::ClusterSearch(const Layer& layer, const QueryMemory& memory)
    : layer_(&layer),
      open_(memory.first_clusters(layer), memory.most_nodes, memory.resource),
      nodes_(memory.resource),
      corridor_(open_.room(), memory.resource),
      to_go_(memory.resource),
      round_goal_(open_.room(), memory) {
    nodes_.reserve(open_.room());
    to_go_.reserve(open_.room());
}

void ClusterSearch::begin(const Layer& layer, const Place& from, const Place& to, const Filter& filter) {
    const ClusterGraph graph(layer);
    layer_ = &layer;
    filter_ = &filter;
    goal_ = to;
    goal_cluster_ = graph.cluster_of(to.region);
    lowest_cost_ = std::min<double>(filter.lowest_cost(), std::numeric_limits<float>::max());

    const double cost = filter.cost_in(layer, from.region);
    open_.clear();
    open_.offer(open_.find({.index = graph.cluster_of(from.region)}), 0);
    nodes_.assign(1, {.point = from.point, .price = payable(cost)});

    // An agent that starts in a closed place may cross more of it.
    round_goal_.begin(layer, to.region, from.point, cost != Filter::kClosed ? &filter : nullptr);
    may_be_cut_off_ = true;
    steps_ = 0;
}

ClusterSearch::State ClusterSearch::step() {
    if (open_.overflowed()) return State::overflowed;
    if (open_.empty() || is_goal_cut_off()) return State::exhausted;
    const std::uint32_t node = open_.pop().node;

    if (open_.key(node).index != goal_cluster_) {
        expand(node);
        return State::running;
    }
    widen(node);
    return State::found;
}

bool ClusterSearch::is_goal_cut_off() {
    if (!may_be_cut_off_ || steps_++ % kStepsPerFloodStep != 0) return false;
    const std::optional<ClusterId> cluster = round_goal_.next();
    if (!cluster && !round_goal_.overflowed()) return true;
    may_be_cut_off_ = cluster && open_.find({.index = *cluster}).node == open_.seen();
    return false;
}

/// The point of a border on about the shortest way between two others.
Vec3 ClusterSearch::crossing(const Box& border, Vec3 from, Vec3 to) const {
    // The way meets the middle plane across the border's thinnest side; an end on the wrong side of that is mirrored.
    const Vec3 size = border.size(), middle = border.centre();
    int axis = size.x <= size.z ? 0 : 2;
    if (layer_->kind == LayerKind::fly && size.y < size[axis]) axis = 1;
    const double before = std::abs(from[axis] - middle[axis]), beyond = std::abs(to[axis] - middle[axis]);
    Vec3 point = lerp(from, to, before > 0 ? before / (before + beyond) : 0);
    point[axis] = middle[axis];
    return border.clamp(point);
}

void ClusterSearch::expand(std::uint32_t node) {
    const ClusterGraph graph(*layer_);
    const Node from = nodes_[node];
    const ClusterId cluster = open_.key(node).index;
    const RegionId region = graph.region_of(cluster);

    graph.for_each_border(cluster, [&](const ClusterGraph::Border& border) {
        const OpenList::Found found = open_.find({.index = border.to});
        if (border.join == kArrival || open_.is_done(found)) return;
        const RegionId beyond = graph.region_of(border.to);
        const double cost = filter_->cost_in(*layer_, beyond);
        if (cost == Filter::kClosed && !filter_->may_enter(*layer_, region, beyond)) return;

        const Vec3 point = crossing(border.bounds, from.point, goal_.point);
        Node next{.point = point,
                  .cost = from.cost + length_of(from.point, point) * from.price,
                  .price = payable(cost),
                  .parent = node};
        if (border.join != kOpenBorder) {
            const StoredJoin& stored = join_list(*layer_, region)[border.join];
            if (!filter_->may_start(*layer_, stored)) return;
            const Join join = layer_->join(stored);
            next.point += join.end_a - join.start_a;

            next.cost += distance(join.start_a, join.end_a) * payable(filter_->cost_on(*layer_, stored));
        }

        const double onward = border.to == goal_cluster_ ? next.price : lowest_cost_;
        if (!open_.offer(found, next.cost + length_of(next.point, goal_.point) * onward)) return;
        nodes_.resize(open_.seen());
        nodes_[found.node] = next;
    });
}

/// The corridor is the route's clusters and their neighbours. Since clusters may be small or thin, it also has all that
/// lie within a margin of the route.
void ClusterSearch::widen(std::uint32_t last) {
    corridor_.clear();
    to_go_.clear();
    double length = 0;
    Vec3 onward = goal_.point;
    for (std::uint32_t node = last; node != kNone; node = nodes_[node].parent) {
        corridor_.add(open_.key(node));
        to_go_.push_back(length);
        length += length_of(nodes_[node].point, onward);
        onward = nodes_[node].point;
    }
    route_size_ = corridor_.size();
    const bool has_spacing = layer_->spacing > 0;
    const CorridorSize size = has_spacing ? kAmongWaypoints : kAmongRegions;
    const double unit = has_spacing ? layer_->spacing : length / route_size_, margin = size.margin * unit;
    most_lag_ = size.lag * unit;
    most_to_go_ = kHuge;

    const ClusterGraph graph(*layer_);
    onward = goal_.point;
    for (std::uint32_t node = last, place = 0; node != kNone; node = nodes_[node].parent, ++place) {
        const auto add = [&](const ClusterGraph::Border& border) {
            if (corridor_.insert({.index = border.to})) to_go_.push_back(to_go_[place]);
        };
        const auto add_if_near = [&](const ClusterGraph::Border& border) {
            if (!clip_segment(border.bounds.grown(margin), nodes_[node].point, onward).empty()) add(border);
        };
        std::uint32_t added = corridor_.size();
        graph.for_each_border(open_.key(node).index, add);
        for (; added < corridor_.size(); ++added) graph.for_each_border(corridor_.key(added).index, add_if_near);
        onward = nodes_[node].point;
    }
}

bool ClusterSearch::admit(RegionId region) {
    const std::uint32_t place = corridor_.find({.index = ClusterGraph(*layer_).cluster_of(region)});
    if (place == corridor_.size()) return false;
    // Only the route's own clusters are sure to lead on. What is left at the entry of one is beyond the one before.
    if (place + 1 < route_size_) most_to_go_ = std::min(most_to_go_, to_go_[place + 1] + most_lag_);
    return to_go_[place] <= most_to_go_;
}

}  // namespace navbake::runtime
