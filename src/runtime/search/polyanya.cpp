// The course of a `Polyanya` search: its queue, its memory and its route.

#include "runtime/search/polyanya.hpp"

#include <bit>
#include <utility>

#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// Sound polygons never need this many nodes for each portal and sample. Damaged ones could lead round for ever.
constexpr std::size_t kMostNodesPerPortal = 1024;

/// The bits of a float that are dropped to make a band of it. A band then spans 0.2 to 0.4%.
constexpr int kBandShift = 15;

std::uint64_t band_of(double estimate) {
    return std::bit_cast<std::uint32_t>(float(std::min<double>(std::numeric_limits<float>::max(), estimate))) >>
           kBandShift;
}

}  // namespace

Polyanya::Polyanya(const Layer& layer, const QueryMemory& memory)
    : layer_(&layer),
      most_nodes_(std::min<std::size_t>(memory.most_nodes, kCursorBit)),
      cache_(layer, layer.kind == LayerKind::walk ? memory.first_nodes(layer) : 0, memory.resource),
      nodes_(memory.resource),
      queue_(memory.resource),
      crossings_(memory.resource),
      cursors_(memory.resource),
      samples_(0, memory.resource),
      sample_costs_(memory.resource) {
    if (layer.kind != LayerKind::walk) return;
    // The number of windows does not follow that of the polygons, so a small layer gets as much room as any.
    const std::size_t room = memory.most_first_nodes();
    nodes_.reserve(room);
    queue_.reserve(room);
    crossings_.reserve(room / 4);
    cursors_.reserve(room / 2);
    samples_.reserve(room / 4);
    sample_costs_.reserve(room / 4);
    if (memory.measures_landmarks) survey();
}

void Polyanya::use(const Layer& layer) {
    layer_ = &layer;
    cache_.use(layer);
    surveyed_step_ = 0;
    state_ = State::exhausted;
}

void Polyanya::begin(const Place& from, const Place& to, const Filter& filter, bool is_fine) {
    filter_ = &filter;
    start_ = from;
    goal_ = to;
    aim_ = Flat::of(to.point);
    is_fine_ = is_fine;
    lowest_cost_ = std::min<double>(filter.lowest_cost(), std::numeric_limits<float>::max());
    leaving_price_ = std::max(lowest_cost_, 1.0);
    restart();
}

void Polyanya::clear() {
    if (++search_ == 0) {
        use(*layer_);
        search_ = 1;
    }
    held_ = kNothing;
    has_leftovers_ = !cache_.empty();
    nodes_.clear();
    queue_.clear();
    crossings_.clear();
    cursors_.clear();
    samples_.clear();
    sample_costs_.clear();
    goal_node_ = kNone;
    best_cost_ = kHuge;
    state_ = State::running;
}

void Polyanya::restart() {
    clear();
    const std::uint32_t last = find_polygon(goal_.region);
    const std::uint32_t first = last == kNone ? kNone : find_polygon(start_.region);
    if (first == kNone) return;
    open_dead_ends_round(last, kNone, kDeepestDeadEnd);
    aim_landmarks(last);
    const Flat root = Flat::of(start_.point);
    add({.root = root,
         .estimate = length(aim_ - root) * lowest_cost_,
         .price = payable(filter_->cost_in(*layer_, start_.region)),
         .polygon = first,
         .kind = Kind::start});
}

bool Polyanya::make_room_in_cache() {
    if (has_leftovers_) {
        cache_.clear();
        restart();
        return false;
    }
    if (cache_.room() >= most_nodes_) {
        state_ = State::overflowed;
        return false;
    }
    cache_.reserve(std::min(2 * cache_.room(), most_nodes_));
    return true;
}

std::uint32_t Polyanya::find_polygon(RegionId region) {
    std::uint32_t polygon = cache_.find(region);
    while (polygon == kNone && make_room_in_cache()) polygon = cache_.find(region);
    return polygon;
}

void Polyanya::open_dead_ends_round(std::uint32_t polygon, std::uint32_t skipped, int depth) {
    const PolygonCache::Polygon& own = cache_.polygon(polygon);
    for (std::uint32_t way = own.first_portal; way < own.last_portal && depth > 0; ++way) {
        const Portal& out = cache_.portal(way);
        if (way == skipped || out.twin == kNone) continue;
        Portal& in = cache_.portal(out.twin);
        if (in.dead_end_depth == 0 || in.needed_by == search_) continue;
        in.needed_by = search_;
        open_dead_ends_round(out.next, out.twin, depth - 1);
    }
}

/// The queue is in order of bands of the estimate, and within a band, of the cost so far. The windows of one root then
/// come to a portal together, and can be merged. The search ends with a whole band, so the order loses nothing.
void Polyanya::enqueue(std::uint32_t item, double estimate, double cost) {
    const auto progress = std::uint64_t(cost < estimate ? std::int32_t(cost / estimate * UINT16_MAX) : UINT16_MAX);
    const std::uint64_t key = band_of(estimate) << 48 | progress << 32 | item, later = std::max(key, held_);
    held_ = std::min(key, held_);
    if (later == kNothing || !has_room(queue_)) return;
    queue_.push_back(later);
    std::ranges::push_heap(queue_, std::greater());
}

/// `kNothing` if the queue is empty.
std::uint64_t Polyanya::dequeue() {
    std::uint64_t last = std::exchange(held_, kNothing);
    if (queue_.empty() || last < queue_.front()) return last;
    const std::uint64_t first = queue_.front();
    if (last == kNothing) {
        last = queue_.back();
        queue_.pop_back();
        if (queue_.empty()) return first;
    }
    std::size_t hole = 0;
    for (std::size_t child = 1; child < queue_.size(); hole = child, child = 2 * hole + 1) {
        child += std::size_t{queue_[std::min(child + 1, queue_.size() - 1)] < queue_[child]};
        if (last < queue_[child]) break;
        queue_[hole] = queue_[child];
    }
    queue_[hole] = last;
    return first;
}

std::uint32_t Polyanya::add(const Node& node) {
    if (!has_room(nodes_)) return kNone;
    const auto number = std::uint32_t(nodes_.size());
    nodes_.push_back(node);
    enqueue(number, node.estimate,
            node.kind == Kind::window ? (node.reach[kRight] + node.reach[kLeft]) / 2 : node.cost);
    return number;
}

Polyanya::State Polyanya::run(std::uint32_t& budget) {
    for (; state_ == State::running && budget > 0; --budget) step();
    return state_;
}

void Polyanya::step() {
    std::uint64_t key = dequeue();
    for (; key >> 48 <= band_of(best_cost_) && (key & kCursorBit) != 0; key = dequeue()) {
        take_sample(std::uint32_t(key) - kCursorBit);
        if (state_ != State::running) return;
    }
    if (key >> 48 > band_of(best_cost_)) {
        state_ = goal_node_ == kNone ? State::exhausted : State::found;
        return;
    }
    if (nodes_.size() > kMostNodesPerPortal * (1 + cache_.portal_count() + samples_.size())) {
        state_ = State::overflowed;
        return;
    }
    const auto item = std::uint32_t(key);

    Node& node = nodes_[item];
    if (!std::exchange(node.is_open, false) || !is_less(node.estimate, best_cost_)) return;
    while (!cache_.polygon(node.polygon).is_ready && !cache_.make_ready(node.polygon)) {
        if (!make_room_in_cache()) return;
    }
    expand(item);
}

void Polyanya::append_route(Corridor& corridor) const {
    const auto end_of = [&](const Node& node, int end) {
        const Portal& portal = cache_.portal(node.way);
        return lerp(portal.ends[kRight], portal.ends[kLeft], node.span[end]);
    };
    // Where the route goes next from the root of the node. It tells which of two merged windows the route passes.
    Flat onward = aim_;
    const auto is_beyond = [&](const Node& window, int end) {
        const double side = cross(end_of(window, end) - window.root, onward - window.root);
        return end == kRight ? side < 0 : side > 0;
    };

    const std::size_t first = corridor.size();
    for (std::uint32_t at = goal_node_; at != kNone; at = nodes_[at].parent) {
        while (nodes_[at].absorbed != kNone) {
            const Node& part = nodes_[nodes_[at].absorbed];
            if (is_beyond(part, part.span[kRight] == nodes_[at].span[kRight] ? kLeft : kRight)) break;
            at = nodes_[at].absorbed;
        }
        const Node& node = nodes_[at];
        for (const int end : {kRight, kLeft}) {
            if (node.kind == Kind::window && is_beyond(node, end)) onward = end_of(node, end);
        }

        Step step{.region = cache_.polygon(node.polygon).region, .point = start_.point};
        if (node.kind == Kind::landing) {
            const RegionId from = cache_.polygon(nodes_[node.parent].polygon).region;
            const Join join = layer_->join(join_list(*layer_, from)[node.way]);
            step = {step.region, Entry::join, node.way, lerp(join.start_a, join.start_b, node.span[kRight])};
            onward = Flat::of(step.point);
        } else if (node.kind != Kind::start) {
            const Portal& portal = cache_.portal(node.way);
            step = {step.region, portal.entry, portal.index, end_of(node, kRight).level(),
                    node.kind == Kind::refraction};
            if (node.root != nodes_[node.parent].root) onward = node.root;
        }
        corridor.push(step);
    }
    std::reverse(corridor.begin() + first, corridor.end());
}

}  // namespace navbake::runtime
