#include "runtime/search/search.hpp"

#include <utility>

#include "format/cell.hpp"

namespace navbake::runtime {
namespace {

/// Weighted A* (Pohl, 1970) in flight. Open space is full of nearly equal routes, and pulling the path tight
/// afterwards removes most of the difference between them.
constexpr double kHeuristicWeight = 1.08;

/// The side of `box` that a neighbour shares: twice the axis, plus one for the high side.
int side_towards(const IntBox& box, const IntBox& neighbour) {
    if (neighbour.lo.x == box.hi.x) return 1;
    if (neighbour.hi.y == box.lo.y) return 2;
    if (neighbour.lo.y == box.hi.y) return 3;
    if (neighbour.hi.z == box.lo.z) return 4;
    return neighbour.lo.z == box.hi.z ? 5 : 0;
}

}  // namespace

Search::Search(const Layer& layer)
    : layer_(&layer),
      start_node_(layer.kind == LayerKind::walk ? layer.corner_count + std::uint32_t(layer.joins.size())
                                                : layer.id_count),
      goal_node_(start_node_ + 1),
      nodes_(goal_node_ + 1),
      marks_(nodes_.size()),
      funnels_(layer.kind == LayerKind::walk ? nodes_.size() : 0),
      portals_(layer),
      flooded_(layer.id_count) {
    heap_.reserve(nodes_.size());
}

void Search::begin(const Place& from, const Place& to, const Filter& filter, bool settle) {
    if (++search_ == 0) {
        std::fill(marks_.begin(), marks_.end(), Mark{});
        std::fill(flooded_.begin(), flooded_.end(), 0);
        search_ = 1;
    }
    heap_.clear();
    filter_ = &filter;
    goal_ = to;
    // Where every type is closed, the search still ends, with nothing reached.
    lowest_cost_ = std::min<double>(filter.lowest_cost(), std::numeric_limits<float>::max());
    leaving_price_ = std::max(lowest_cost_, 1.0);
    may_settle_ = settle;
    settled_node_ = kNone;
    state_ = State::running;
    level_ = 0;
    heuristic_ = LandmarkHeuristic::towards(*layer_, to);

    const std::uint32_t first = layer_->kind == LayerKind::walk ? start_node_ : from.region;
    if (!funnels_.empty()) funnels_[first] = Funnel::at(from.point);
    offer(first, {.point = from.point, .region = from.region}, 0);
}

Search::State Search::run(std::uint32_t budget) {
    for (; state_ == State::running && budget > 0; --budget) {
        if (heap_.empty()) return state_ = State::exhausted;
        const auto [estimate, node] = pop();
        level_ = heuristic_ ? estimate : 0;
        if (node == goal_node_) return state_ = State::found;
        const bool is_open = !is_closed(nodes_[node].region);
        if (is_open && nodes_[node].region == goal_.region) {
            const double cost = cost_to(node, goal_.point);
            offer(goal_node_, {.point = goal_.point, .cost = cost, .parent = node}, cost);
            if (price(goal_.region) <= lowest_cost_) continue;  // no way round can then be cheaper
        }
        if (is_open && may_settle_) consider_settling(node);
        expand(node);
    }
    return state_;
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
    state_ = State::exhausted;
}

std::optional<Reached> Search::next_reached() {
    while (!heap_.empty()) {
        const auto [cost, node] = pop();

        // Aiming back at the node itself makes each portal's nearest point the one that counts.
        goal_.point = nodes_[node].point;
        expand(node);
        const RegionId region = nodes_[node].region;
        reached_node_ = node;
        if (std::exchange(flooded_[region], search_) != search_ && !is_closed(region)) return Reached{region, cost};
    }
    return std::nullopt;
}

void Search::append_route(Corridor& corridor) const {
    const std::size_t first = corridor.size();
    const std::uint32_t last = state_ == State::found ? nodes_[goal_node_].parent : settled_node_;
    for (std::uint32_t at = last; at != kNone; at = nodes_[at].parent) {
        const Node& node = nodes_[at];
        Step step{node.region, node.entry, node.index, node.point};
        if (node.entry == Entry::join)
            step.point = arrival(layer_->join(layer_->joins[node.index]).reversed(), node.point);
        corridor.push(step);
    }
    std::reverse(corridor.begin() + first, corridor.end());
}

// ---- The open list: a binary heap in which an entry can be improved.

void Search::place(std::uint32_t slot, OpenEntry entry) {
    for (; slot > 0 && entry.estimate < heap_[(slot - 1) / 2].estimate; slot = (slot - 1) / 2) {
        heap_[slot] = heap_[(slot - 1) / 2];
        marks_[heap_[slot].node].slot = slot;
    }
    heap_[slot] = entry;
    marks_[entry.node].slot = slot;
}

bool Search::offer(std::uint32_t node, const Node& value, double estimate) {
    if (!improves(node, estimate)) return false;
    Mark& mark = marks_[node];
    if (mark.search != search_) {
        mark = {search_, std::uint32_t(heap_.size())};
        heap_.emplace_back();
    }
    nodes_[node] = value;
    place(mark.slot, {estimate, node});
    return true;
}

Search::OpenEntry Search::pop() {
    const OpenEntry best = heap_.front(), last = heap_.back();
    heap_.pop_back();
    // Sink the hole to the bottom, which takes one comparison a level, and let the last entry rise from there.
    std::uint32_t hole = 0;
    for (std::uint32_t child = 1; child < heap_.size(); hole = child, child = 2 * hole + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1].estimate < heap_[child].estimate) ++child;
        heap_[hole] = heap_[child];
        marks_[heap_[hole].node].slot = hole;
    }
    if (!heap_.empty()) place(hole, last);
    marks_[best.node].slot = kNone;
    return best;
}

// ---- Expansion

void Search::expand(std::uint32_t node) {
    switch (layer_->kind) {
        case LayerKind::fly: expand_cell(node); break;
        case LayerKind::walk: expand_floor(node); break;
        case LayerKind::graph: expand_waypoint(node); break;
    }
    if (layer_->joins.empty()) return;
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
    pull_through(goal_node_, end, funnel);
    return end.cost + flat_distance(end.point, point) * price(from.region);
}

void Search::take_join(std::uint32_t parent, const StoredJoin& stored) {
    const auto index = static_cast<std::uint32_t>(&stored - layer_->joins.data());
    const bool walking = layer_->kind == LayerKind::walk;
    const std::uint32_t node = walking ? layer_->corner_count + index : stored.to;
    if (is_done(node) || !filter_->may_take(*layer_, stored)) return;

    const Join join = layer_->join(stored);
    Node value{.parent = parent, .region = join.to, .index = index, .entry = Entry::join};
    if (walking && join.kind == JoinKind::portal) {
        const Node& here = nodes_[parent];
        const bool walked_in = here.entry == Entry::link ||
                               (here.entry == Entry::join && layer_->joins[here.index].kind == JoinKind::portal);
        if (walked_in && nodes_[here.parent].region == join.to) return;
        return cross_join(node, value, join);
    }
    const double along = best_fraction(join.start_a, join.start_b, nodes_[parent].point, goal_.point);
    const Vec3 start = lerp(join.start_a, join.start_b, along);
    value.point = lerp(join.end_a, join.end_b, along);
    value.cost = cost_to(parent, start) + distance(start, value.point) * payable(filter_->cost_on(*layer_, stored));
    if (offer(node, value, std::max(value.cost + remaining(value.point), level_)) && walking)
        funnels_[node] = Funnel::at(value.point);
}

void Search::expand_waypoint(std::uint32_t node) {
    const Node from = nodes_[node];
    const double own_price = price(from.region);
    layer_->for_each_neighbour(layer_->region(from.region), [&](const Region& next) {
        if (is_done(next.id()) || !may_enter(from.region, next.id())) return;
        const Vec3 point = waypoint(next);
        const double cost = from.cost + distance(from.point, point) * (own_price + price(next.id())) / 2;
        offer(next.id(), {point, cost, node, next.id(), 0, Entry::link}, cost + remaining(point));
    });
}

[[gnu::flatten]] void Search::expand_cell(std::uint32_t node) {
    // In the cell's own lattice, portals are axis-aligned rectangles.
    const Node from = nodes_[node];
    const Region region = layer_->region(from.region);
    const Frame& frame = region.frame;
    const IntBox box = region.piece().boxes[region.index].value();
    const Vec3 here = frame.to_lattice(from.point), goal = frame.to_lattice(goal_.point);
    const double scale = length(frame.to_layer.x), own_price = price(from.region) * scale,
                 lowest_price = lowest_cost_ * scale;
    const std::span<const Cut> own_cuts = region.piece().cuts_of(region.index);

    // Where the way to the goal meets the plane of each side; a goal on this side of it is mirrored.
    std::array<Vec3, 6> aims;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const double plane = side % 2 == 0 ? box.lo[axis] : box.hi[axis];
        const double before = std::abs(here[axis] - plane), beyond = std::abs(goal[axis] - plane);
        aims[side] = lerp(here, goal, before > 0 ? before / (before + beyond) : 0);
    }

    const bool may_be_closed = layer_->zones.of_region.size > 0 || layer_->areas.size() > 1;
    const double weighted_price = lowest_price * kHeuristicWeight;
    const auto reach = [&](RegionId id, Vec3 point) {
        const double cost = from.cost + distance(here, point) * own_price,
                     estimate = cost + distance(point, goal) * weighted_price;
        if (improves(id, estimate)) offer(id, {frame.to_layer(point), cost, node, id, 0, Entry::link}, estimate);
    };
    layer_->for_each_neighbour(region, [&](const Region& next) {
        if (is_done(next.id()) || (may_be_closed && !may_enter(from.region, next.id()))) return;
        const IntBox other = next.piece().boxes[next.index].value();
        const Vec3 point = to_box(intersection(box, other)).clamp(aims[side_towards(box, other)]);
        const auto keeps_point = [&](std::span<const Cut> cuts, const IntBox& of) {
            return std::all_of(cuts.begin(), cuts.end(),
                               [&](const Cut& cut) { return cut.plane(of).excess(point) <= 0; });
        };
        if (keeps_point(own_cuts, box) && keeps_point(next.piece().cuts_of(next.index), other))
            return reach(next.id(), point);

        // Cuts can only lengthen the way, so the costly work of clipping the portal is often not needed.
        if (!improves(next.id(),
                      from.cost + distance(here, point) * own_price + distance(point, goal) * weighted_price))
            return;
        if (const Polygon portal = portal_between(region, next); !portal.empty()) {
            reach(next.id(), frame.to_lattice(best_crossing(portal.corners(), normalized(portal.area_normal()),
                                                            from.point, goal_.point)));
        }
    });
}

}  // namespace navbake::runtime
