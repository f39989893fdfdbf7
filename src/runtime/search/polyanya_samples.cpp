// How a `Polyanya` search crosses a link, or a portal at which the price of a metre changes.

#include <bit>

#include "runtime/path/refraction.hpp"
#include "runtime/search/polyanya.hpp"

namespace navbake::runtime {
namespace {

/// Walking from one sample to the next costs at most this share of the whole path: on a link, and on a border.
constexpr double kLinkSpacing = 0.04, kBorderSpacing = 0.12;

/// A fine search divides them by this.
constexpr double kFineness = 4;

/// A crossing that is narrower than this share of the spacing gets only the sample at which the way would refract.
constexpr double kNarrow = 0.25;

/// The dearer side of a border sets the spacing, up to this many times the price of the other.
constexpr double kMostContrast = 4;

/// Samples are no closer than this many cells.
constexpr double kClosestSamples = 0.05;

}  // namespace

double* Polyanya::record_of(KeyTable::Key key) {
    const std::uint32_t number = samples_.find(key);
    if (number == samples_.size()) {
        if (!has_room(sample_costs_)) return nullptr;
        samples_.add(key);
        sample_costs_.push_back(kHuge);
    }
    return &sample_costs_[number];
}

void Polyanya::refract(const View& view, std::uint32_t way, std::array<double, 2> span, double price) {
    const Portal& portal = cache_.portal(way);
    const Vec3 right = portal.ends[kRight].level(), left = portal.ends[kLeft].level();
    sample(view,
           {.join = {.to = portal.next_region, .start_a = right, .start_b = left, .end_a = right, .end_b = left},
            .node = view.node,
            .way = way,
            .number = 2 * std::min(way, portal.twin),
            .is_reversed = portal.twin < way,
            .toll = 0,
            .price = price},
           {span[kRight], span[kLeft]});
}

void Polyanya::take_links(const View& view) {
    const PolygonCache::Polygon& polygon = cache_.polygon(nodes_[view.node].polygon);
    std::uint32_t number = polygon.first_join;
    for (const StoredJoin& stored : layer_->joins_from(polygon.region)) {
        ++number;
        if (stored.kind == JoinKind::portal || !filter_->may_take(*layer_, stored)) continue;
        const Join join = layer_->join(stored);

        // What a corner of the window's own portal hides is taken too, since `cost_to` goes round that.
        Interval seen;
        const Flat start = Flat::of(join.start_a) - view.root, along = Flat::of(join.start_b - join.start_a);
        const Node& node = nodes_[view.node];
        if (node.span[kRight] > 0)
            seen.keep_below(-cross(view.bounds[kRight], start) - tolerance::kSingle,
                            -cross(view.bounds[kRight], along));
        if (node.span[kLeft] < 1)
            seen.keep_below(cross(view.bounds[kLeft], start) - tolerance::kSingle, cross(view.bounds[kLeft], along));
        if (seen.empty()) continue;
        sample(view,
               {.join = join,
                .node = view.node,
                .way = index_of_join(*layer_, stored),
                .number = 2 * number + 1,
                .is_reversed = false,
                .toll = payable(filter_->cost_on(*layer_, stored)),
                .price = payable(filter_->cost_in(*layer_, stored.to))},
               seen);
    }
}

double Polyanya::cost_across(const Crossing& crossing, double fraction) const {
    const Join& join = crossing.join;
    const Vec3 start = lerp(join.start_a, join.start_b, fraction);
    const double before = cost_to(nodes_[crossing.node], Flat::of(start));
    return crossing.toll > 0 ? before + distance(start, lerp(join.end_a, join.end_b, fraction)) * crossing.toll
                             : before;
}

void Polyanya::sample(const View& view, const Crossing& crossing, Interval seen) {
    const Join& join = crossing.join;
    const Node& node = nodes_[view.node];
    const double low = std::min(node.price, crossing.price), high = std::max(node.price, crossing.price);
    const double spacing =
        std::max((join.kind == JoinKind::portal ? kBorderSpacing : kLinkSpacing) / (is_fine_ ? kFineness : 1) *
                     node.estimate / std::min(high, kMostContrast * low),
                 kClosestSamples * layer_->agent.cell);
    const double width = std::max(flat_distance(join.start_a, join.start_b), flat_distance(join.end_a, join.end_b));

    // Halving makes the samples of a wide spacing some of those of a narrow one.
    const auto parts = std::bit_ceil(std::uint32_t(std::clamp(ceil_to_int(width / spacing), 1, kFinest)));
    const auto stride = std::int32_t(kFinest / parts);
    const auto on_grid = [&](int part) { return std::clamp(part, 0, int(parts)) * stride; };
    const std::int32_t first = on_grid(ceil_to_int(seen.enter * parts - tolerance::kSingleRatio));
    const std::int32_t last = on_grid(floor_to_int(seen.leave * parts + tolerance::kSingleRatio));

    const Vec3 goal = flat(goal_.point - (join.end_a + join.end_b - join.start_a - join.start_b) / 2);
    const auto best_at = [&](double onward_price) {
        const double fraction = cheapest_fraction(flat(join.start_a), flat(join.start_b),
                                                  {view.root.level(), node.price}, {goal, onward_price});
        return std::min(std::max(fraction, seen.enter), seen.leave);
    };

    if (!has_room(crossings_)) return;
    const auto number = std::uint32_t(crossings_.size());
    const std::size_t cursors_before = cursors_.size();
    crossings_.push_back(crossing);
    const auto start_cursor = [&](std::int32_t at, std::int32_t step, std::int32_t end) {
        if (!has_room(cursors_)) return;
        cursors_.push_back({.crossing = number, .at = at, .stride = step, .last = end});
        if (!advance(std::uint32_t(cursors_.size() - 1))) cursors_.pop_back();
    };

    const bool is_narrow = width < kNarrow * spacing;
    if (!is_narrow) {
        const std::int32_t below = std::min(on_grid(floor_to_int(best_at(lowest_cost_) * parts)), last);
        if (below >= first) start_cursor(below, -stride, first);
        if (const std::int32_t above = std::max(below + stride, first); above <= last)
            start_cursor(above, stride, last);
    }

    // One more sample lies where the way would refract if the goal were just beyond. It crosses a thin strip squarely,
    // and finds the best way out of dear ground, however the others are spaced. Each gap between them keeps one such.
    const double refracted = best_at(crossing.price);
    if (const std::int32_t at = round_to_int(refracted * kFinest); is_narrow || at % stride != 0) {
        const Vec3 end = lerp(join.end_a, join.end_b, refracted);
        const double outlook = cost_across(crossing, refracted) + flat_distance(end, goal_.point) * crossing.price;
        double* least = record_of({kGapKeys + std::min(at, kFinest - 1) / stride * stride,
                                   2 * crossing.number + std::uint32_t{crossing.is_reversed}});
        if (least != nullptr && is_less(outlook, *least)) {
            *least = outlook;
            start_cursor(at, 0, at);
        }
    }
    if (cursors_.size() == cursors_before) crossings_.pop_back();
}

double* Polyanya::record_at(const Cursor& cursor) {
    const Crossing& crossing = crossings_[cursor.crossing];
    return record_of({std::uint32_t(crossing.is_reversed ? kFinest - cursor.at : cursor.at), crossing.number});
}

bool Polyanya::advance(std::uint32_t number) {
    Cursor& cursor = cursors_[number];
    const Crossing& crossing = crossings_[cursor.crossing];
    for (;; cursor.at += cursor.stride) {
        const double fraction = double(cursor.at) / kFinest;
        cursor.cost = cost_across(crossing, fraction);
        const Vec3 end = lerp(crossing.join.end_a, crossing.join.end_b, fraction);
        const double estimate = cursor.cost + flat_distance(end, goal_.point) * lowest_cost_;
        double* least = is_less(estimate, best_cost_) ? record_at(cursor) : nullptr;
        if (least == nullptr) return false;
        if (is_less(cursor.cost, *least)) {
            *least = cursor.cost;
            enqueue(kCursorBit + number, estimate, cursor.cost);
            return true;
        }
        if (cursor.at == cursor.last) return false;
    }
}

void Polyanya::take_sample(std::uint32_t number) {
    Cursor& cursor = cursors_[number];
    const Crossing& crossing = crossings_[cursor.crossing];
    if (const double* least = record_at(cursor); least != nullptr && *least == cursor.cost) {
        const std::uint32_t polygon = find_polygon(crossing.join.to);
        if (polygon == kNone) return;
        const double fraction = double(cursor.at) / kFinest;
        const Flat root = Flat::of(lerp(crossing.join.end_a, crossing.join.end_b, fraction));
        add({.root = root,
             .cost = cursor.cost,
             .estimate = cursor.cost + length(aim_ - root) * lowest_cost_,
             .span = {fraction, fraction},
             .price = crossing.price,
             .parent = crossing.node,
             .polygon = polygon,
             .way = crossing.way,
             .kind = crossing.join.kind == JoinKind::portal ? Kind::refraction : Kind::landing});
    }
    if (cursor.at == cursor.last) return;
    cursor.at += cursor.stride;
    advance(number);
}

}  // namespace navbake::runtime
