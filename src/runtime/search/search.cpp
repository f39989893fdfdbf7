#include "runtime/search/search.hpp"

namespace navbake::runtime {
namespace {

/// A search turns to the clusters once it has seen this many nodes. A smaller one is over before they would help.
constexpr std::uint32_t kShortRangeNodes = 1024;

}  // namespace

Search::Search(const Layer& layer, const QueryMemory& memory)
    : layer_(&layer),
      open_(memory.first_nodes(layer), memory.most_nodes, memory.resource),
      nodes_(memory.resource),
      funnels_(memory.resource),
      portals_(layer, layer.kind == LayerKind::walk ? open_.room() : 0, memory.resource),
      cells_(layer, layer.kind == LayerKind::fly ? open_.room() : 0, memory.resource),
      ranks_(memory.resource),
      clusters_(layer, memory),
      polyanya_(layer, memory),
      flooded_(layer.kind == LayerKind::walk ? open_.room() : 0, memory.resource) {
    nodes_.reserve(open_.room());
    if (layer.kind == LayerKind::fly) ranks_.reserve(open_.room());
    if (layer.kind == LayerKind::walk) funnels_.reserve(open_.room());
}

void Search::use(const Layer& layer) {
    layer_ = &layer;
    portals_.use(layer);
    cells_.use(layer);
    polyanya_.use(layer);
    open_.clear();
    state_ = State::exhausted;
    settled_node_ = kNone;
}

void Search::begin(const Place& from, const Place& to, const Filter& filter, bool settle, Precision precision) {
    filter_ = &filter;
    start_ = from;
    goal_ = to;
    // Where every type is closed, the search still ends, with nothing reached.
    lowest_cost_ = std::min<double>(filter.lowest_cost(), std::numeric_limits<float>::max());
    leaving_price_ = std::max(lowest_cost_, 1.0);
    may_settle_ = settle;
    precision_ = precision;
    phase_ = to.region == kNoRegion || ClusterGraph(*layer_).empty() ? Phase::flat : Phase::short_range;
    uses_polyanya_ = layer_->kind == LayerKind::walk && precision != Precision::rough && to.region != kNoRegion &&
                     !is_closed(to.region) && layer_->connected(from.region, to.region);
    if (!uses_polyanya_) return restart();
    state_ = State::running;
    settled_node_ = kNone;
    short_range_left_ = kShortRangeNodes;
    polyanya_.begin(from, to, filter, precision == Precision::exact);
}

void Search::restart() {
    uses_polyanya_ = false;
    heuristic_ = LandmarkHeuristic::towards(*layer_, goal_);
    open_.clear();
    nodes_.clear();
    funnels_.clear();
    ranks_.clear();
    goal_node_ = settled_node_ = kNone;
    state_ = State::running;
    level_ = 0;

    const Node first{.point = start_.point, .region = start_.region};
    if (layer_->kind == LayerKind::walk) return offer(open_.find(kStart), first, Funnel::at(start_.point), 0);
    offer(open_.find(key_of(start_.region)), first, 0);
}

Search::State Search::run(std::uint32_t budget) {
    while (state_ == State::running && budget > 0) {
        if (phase_ == Phase::short_range &&
            (uses_polyanya_ ? short_range_left_ == 0 : open_.seen() > kShortRangeNodes)) {
            clusters_.begin(*layer_, start_, goal_, *filter_);
            phase_ = Phase::clusters;
        }
        if (phase_ == Phase::clusters) {
            step_clusters();
            --budget;
        } else if (uses_polyanya_) {
            run_polyanya(budget);
        } else {
            step_regions();
            --budget;
        }
    }
    return state_;
}

void Search::run_polyanya(std::uint32_t& budget) {
    const std::uint32_t slice = phase_ == Phase::short_range ? std::min(budget, short_range_left_) : budget;
    std::uint32_t left = slice;
    const Polyanya::State state = polyanya_.run(left);
    budget -= slice - left;
    short_range_left_ -= std::min(short_range_left_, slice - left);
    switch (state) {
        case Polyanya::State::running: break;
        case Polyanya::State::found: state_ = settled_node_ == kNone ? State::found : State::exhausted; break;
        case Polyanya::State::overflowed: state_ = State::overflowed; break;
        case Polyanya::State::exhausted:
            state_ = State::exhausted;
            phase_ = Phase::flat;
            uses_polyanya_ = false;
            // Windows can miss a way between parts whose edges do not quite meet. A search of regions cannot.
            if ((may_settle_ || layer_->pages != nullptr || !layer_->joins.empty()) && settled_node_ == kNone)
                restart();
            break;
    }
}

/// All that can be reached has been. On the ground, the best way to the nearest place is still to be found.
void Search::settle() {
    state_ = State::exhausted;
    if (settled_node_ == kNone || layer_->kind != LayerKind::walk || precision_ == Precision::rough) return;
    polyanya_.begin(start_, {nodes_[settled_node_].region, settled_point_}, *filter_, precision_ == Precision::exact);
    uses_polyanya_ = true;
    phase_ = Phase::flat;
    state_ = State::running;
}

void Search::step_clusters() {
    switch (clusters_.step()) {
        case ClusterSearch::State::running: break;
        case ClusterSearch::State::found:
            phase_ = precision_ == Precision::rough ? Phase::corridor : Phase::flat;
            break;
        case ClusterSearch::State::overflowed: state_ = State::overflowed; break;
        case ClusterSearch::State::exhausted:
            // The nearest place to settle for may be anywhere.
            phase_ = Phase::flat;
            if (!may_settle_) state_ = State::exhausted;
            if (may_settle_ && uses_polyanya_) restart();
            break;
    }
}

void Search::step_regions() {
    if (open_.empty() && phase_ == Phase::corridor && !open_.overflowed()) {
        // Clusters count cells as neighbours even where cuts have removed all of their shared face.
        phase_ = Phase::flat;

        return restart();
    }
    if (open_.overflowed()) {
        state_ = State::overflowed;
        return;
    }
    if (open_.empty()) return settle();
    const auto [estimate, node] = open_.pop();
    level_ = heuristic_ ? estimate : 0;
    if (node == goal_node_) {
        state_ = State::found;
        return;
    }
    const RegionId region = nodes_[node].region;
    if (region == kNoRegion) return expand_rest(node);
    if (phase_ == Phase::corridor && !clusters_.admit(region)) return;
    if (region == goal_.region && !is_closed(region)) {
        const double cost = cost_to(node, goal_.point);
        const Found goal = open_.find(kGoal);
        if (offer(goal, {.point = goal_.point, .cost = cost, .parent = node}, cost)) goal_node_ = goal.node;
        if (layer_->kind == LayerKind::walk) funnels_.resize(nodes_.size());
        if (price(region) <= lowest_cost_) return;  // no way round can then be cheaper
    }
    if (may_settle_ && !is_closed(region)) consider_settling(node);
    expand(node);
}

void Search::consider_settling(std::uint32_t node) {
    const Vec3 point = closest_point(layer_->kind, layer_->region(nodes_[node].region), goal_.point);
    if (settled_node_ == kNone || distance(point, goal_.point) < distance(settled_point_, goal_.point)) {
        settled_node_ = node;
        settled_point_ = point;
    }
}

std::optional<Vec3> Search::settled_at() const {
    return settled_node_ == kNone ? std::nullopt : std::optional(settled_point_);
}

void Search::begin_flood(const Place& from, const Filter& filter) {
    begin(from, {kNoRegion, from.point}, filter);
    lowest_cost_ = 0;
    flooded_.clear();
    state_ = State::exhausted;
}

std::optional<Reached> Search::next_reached() {
    while (!open_.empty() && !open_.overflowed()) {
        const auto [cost, node] = open_.pop();

        // Aiming back at the node itself makes each portal's nearest point the one that counts.
        goal_.point = nodes_[node].point;
        expand(node);
        const RegionId region = nodes_[node].region;
        reached_node_ = node;
        const bool is_new = layer_->kind != LayerKind::walk || flooded_.insert(key_of(region));
        if (is_new && !is_closed(region)) return Reached{region, cost};
    }
    return std::nullopt;
}

void Search::append_route(Corridor& corridor) const {
    if (uses_polyanya_) return polyanya_.append_route(corridor);
    const std::size_t first = corridor.size();
    const std::uint32_t last = state_ == State::found ? nodes_[goal_node_].parent : settled_node_;
    for (std::uint32_t at = last; at != kNone; at = nodes_[at].parent) {
        const Node& node = nodes_[at];
        Step step{node.region, node.entry, node.index, node.point};
        if (node.entry == Entry::join) step.point = arrival(layer_->join(join_into(node)).reversed(), node.point);
        corridor.push(step);
    }
    std::reverse(corridor.begin() + first, corridor.end());
}

bool Search::offer(const Found& found, const Node& value, double estimate) {
    if (!open_.offer(found, estimate)) return false;
    if (found.node < nodes_.size()) {
        nodes_[found.node] = value;
    } else {
        nodes_.push_back(value);
    }
    return true;
}

void Search::offer(const Found& found, const Node& value, const Funnel& funnel, double estimate) {
    if (!offer(found, value, estimate)) return;
    if (found.node < funnels_.size()) {
        funnels_[found.node] = funnel;
    } else {
        funnels_.push_back(funnel);
    }
}

// ---- Expansion

void Search::expand(std::uint32_t node) {
    switch (layer_->kind) {
        case LayerKind::fly: expand_cell(node); break;
        case LayerKind::walk: expand_floor(node); break;
        case LayerKind::graph: expand_waypoint(node); break;
    }
    if (!may_have_joins(*layer_)) return;
    for (const StoredJoin& join : layer_->joins_from(nodes_[node].region)) take_join(node, join);
}

double Search::remaining(Vec3 from) const {
    return length(layer_->kind == LayerKind::walk ? flat(goal_.point - from) : goal_.point - from) * lowest_cost_;
}

double Search::cost_to(std::uint32_t node, Vec3 point) {
    const Node& from = nodes_[node];
    if (layer_->kind != LayerKind::walk) return from.cost + distance(from.point, point) * price(from.region);
    Node end{.parent = node};
    Funnel funnel = Funnel::at(point);
    pull_through(open_.seen(), end, funnel);
    return end.cost + flat_distance(end.point, point) * price(from.region);
}

void Search::take_join(std::uint32_t parent, const StoredJoin& stored) {
    if (layer_->kind == LayerKind::fly && stored.kind == JoinKind::portal) return cross_overlap(parent, stored);
    const std::uint32_t index = index_of_join(*layer_, stored);
    const bool walking = layer_->kind == LayerKind::walk;
    const Found found = open_.find(walking ? key_of(stored, index) : key_of(stored.to));
    if (open_.is_done(found) || !filter_->may_take(*layer_, stored)) return;

    const Join join = layer_->join(stored);
    Node value{.parent = parent, .region = join.to, .index = index, .entry = Entry::join};
    if (walking && join.kind == JoinKind::portal) {
        const Node& here = nodes_[parent];
        const bool walked_in =
            here.entry == Entry::link || (here.entry == Entry::join && join_into(here).kind == JoinKind::portal);
        if (walked_in && nodes_[here.parent].region == join.to) return;
        return cross_join(found, value, join);
    }

    const double along = best_fraction(join.start_a, join.start_b, nodes_[parent].point, goal_.point);
    const Vec3 start = lerp(join.start_a, join.start_b, along);
    value.point = lerp(join.end_a, join.end_b, along);
    value.cost = cost_to(parent, start) + distance(start, value.point) * payable(filter_->cost_on(*layer_, stored));
    const double estimate = std::max(value.cost + remaining(value.point), level_);
    if (walking) return offer(found, value, Funnel::at(value.point), estimate);
    offer(found, value, estimate);
}

[[gnu::flatten]] void Search::expand_waypoint(std::uint32_t node) {
    const Node from = nodes_[node];
    const double own_price = price(from.region);
    layer_->for_each_neighbour(layer_->region(from.region), [&](const Region& next) {
        const Found found = open_.find(key_of(next.id()));
        if (open_.is_done(found)) return;
        const double next_cost = filter_->cost_in(*layer_, next);
        if (next_cost == Filter::kClosed && !filter_->may_enter(*layer_, from.region, next.id())) return;
        const Vec3 point = waypoint(next);
        const double cost = from.cost + distance(from.point, point) * (own_price + payable(next_cost)) / 2;
        offer(found, {point, cost, node, next.id(), 0, Entry::link}, cost + remaining(point));
    });
}

}  // namespace navbake::runtime
