// How a `Polyanya` search crosses a polygon.

#include <utility>

#include "runtime/search/polyanya.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// A point whose cross product with a direction is smaller than this lies on the ray.
constexpr double kOnRay = tolerance::kClippedArea;

double distance_to_segment(Flat a, Flat b) {
    const double size = dot(b - a, b - a);
    return length(size > 0 ? lerp(a, b, std::clamp(-dot(a, b - a) / size, 0.0, 1.0)) : a);
}

/// No way between two places is shorter than the difference of their distances to a landmark.
int steps_between(const PolygonCache::Bearings& point, const PolygonCache::Bearings& nearest,
                  const PolygonCache::Bearings& furthest) {
    std::int16_t most = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const auto beyond = std::int16_t(point[i] - furthest[i]), before = std::int16_t(nearest[i] - point[i]);
        most = std::max(most, beyond > before ? beyond : before);
    }
    return most;
}

}  // namespace

inline std::pair<Polyanya::Portal&, int> Polyanya::shared(std::uint32_t way) {
    const std::uint32_t first = std::min(way, cache_.portal(way).twin);
    Portal& record = cache_.portal(first);
    if (record.search != search_) {
        record.search = search_;
        record.costs = {kHuge, kHuge};
        record.taken = {};
        record.to_go = {};
        if (landmark_step_ > 0 && record.bearing_count == PolygonCache::kMostBearings) {
            for (const int end : {kRight, kLeft})
                record.to_go[end] =
                    float(steps_between(cache_.bearings(first)[end], nearest_, furthest_)) * landmark_step_;
        }
    }
    return {record, int{first != way}};
}

/// If walking along the portal from one of its ends beats the window at the span's far end, it does so everywhere.
inline bool Polyanya::is_beaten(const Node& window) {
    const auto [record, flip] = shared(window.way);
    const double across = record.width * window.price;
    return is_less(record.costs[kRight ^ flip] + window.span[kLeft] * across, window.reach[kLeft]) ||
           is_less(record.costs[kLeft ^ flip] + (1 - window.span[kRight]) * across, window.reach[kRight]);
}

inline bool Polyanya::take_end(std::uint32_t way, int end, double cost, Kind kind) {
    const auto [record, flip] = shared(way);
    double& least = record.costs[end ^ flip];
    std::uint8_t& taken = record.taken[end ^ flip];
    if (is_less(least, cost)) return false;
    if (is_less(cost, least)) {
        least = cost;
        taken = 0;
    }
    const auto bit = std::uint8_t(1 << (flip + (kind == Kind::window ? 0 : 2)));
    return (std::exchange(taken, std::uint8_t(taken | bit)) & bit) == 0;
}

double Polyanya::cost_to(const Node& node, Flat point) const {
    if (node.kind == Kind::window) {
        const Portal& entry = cache_.portal(node.way);
        for (const int end : {kRight, kLeft}) {
            const Flat bend = lerp(entry.ends[kRight], entry.ends[kLeft], node.span[end]);
            const double side = cross(bend - node.root, point - node.root);
            if (end == kRight ? side < 0 : side > 0) return node.reach[end] + length(point - bend) * node.price;
        }
    }
    return node.cost + length(point - node.root) * node.price;
}

/// Without this, each vertex in open ground would split a root's view for good.
inline void Polyanya::absorb_latest(Node& window) {
    const std::uint32_t number = cache_.portal(window.way).latest_node;
    if (number >= nodes_.size()) return;
    Node& latest = nodes_[number];
    if (latest.way != window.way || !latest.is_open || latest.kind != Kind::window || latest.root != window.root ||
        latest.cost != window.cost)
        return;
    for (const int end : {kRight, kLeft}) {
        if (std::abs(latest.span[1 - end] - window.span[end]) > tolerance::kRatio) continue;
        window.span[end] = latest.span[end];
        window.reach[end] = latest.reach[end];
        window.estimate = std::min(window.estimate, latest.estimate);
        window.absorbed = number;
        latest.is_open = false;
        return;
    }
}

inline void Polyanya::look_through(const View& view, std::uint32_t way, std::array<double, 2> span) {
    Portal& portal = cache_.portal(way);
    const double price = nodes_[view.node].price;

    // Points are relative to the root.
    const Flat corner = portal.ends[kRight] - view.root, along = portal.ends[kLeft] - portal.ends[kRight];
    const Flat right = corner + along * span[kRight], left = corner + along * span[kLeft];
    const double to_right = length(right), to_left = length(left);
    Node window{.root = view.root,
                .cost = view.cost,
                .span = span,
                .reach = {view.cost + to_right * price, view.cost + to_left * price},
                .price = price,
                .parent = view.node,
                .polygon = portal.next,
                .way = way};
    if (is_beaten(window)) return;
    const auto [record, flip] = shared(way);
    for (const int end : {kRight, kLeft}) {
        const double cost = window.reach[end] + (end == kRight ? span[end] : 1 - span[end]) * portal.width * price;
        if (!is_less(cost, record.costs[end ^ flip])) continue;
        record.costs[end ^ flip] = cost;
        record.taken[end ^ flip] = 0;
    }

    // A goal on this side of the portal is as far away as its mirror image beyond it.
    Flat goal = aim_ - view.root;
    if (const double side = cross(along, goal - corner); side > 0)
        goal = goal - Flat{along.z, -along.x} * (2 * side / dot(along, along));
    double metres = 0;
    if (cross(right, goal) < 0) {
        metres = to_right + length(goal - right);
    } else if (cross(left, goal) > 0) {
        metres = to_left + length(goal - left);
    } else {
        metres = length(goal);
    }
    if (landmark_step_ > 0 && portal.width > 0) {
        // From a point of the portal, what is left is at least that from either end, less the way to that end.
        const double from_right = record.to_go[kRight ^ flip], from_left = record.to_go[kLeft ^ flip] - portal.width;
        const double at = std::min(std::max((from_right - from_left) / (2 * portal.width), span[kRight]), span[kLeft]);
        const double rest = std::max(from_right - at * portal.width, from_left + at * portal.width);
        metres = std::max(metres, length(corner + along * at) + rest);
    }
    window.estimate = view.cost + metres * lowest_cost_;
    if (price > lowest_cost_) window.estimate += distance_to_segment(right, left) * (price - lowest_cost_);
    window.estimate = std::max(window.estimate, view.least);
    if (!is_less(window.estimate, best_cost_)) return;

    absorb_latest(window);
    portal.latest_node = add(window);
}

/// For a portal that the root lies on, or in line with: the search goes on from the nearest point of the span.
void Polyanya::pass_edge_on(const View& view, std::uint32_t way, std::array<double, 2> span) {
    const Portal& portal = cache_.portal(way);
    const auto& [right, left] = portal.ends;
    const double along = portal.width > 0 ? dot(view.root - right, left - right) / portal.width : 0;
    const double metres = std::min(std::max(along, span[kRight] * portal.width), span[kLeft] * portal.width);
    const bool is_right = metres <= tolerance::kClipping, is_left = metres >= portal.width - tolerance::kClipping;
    const double fraction = is_right ? 0 : is_left ? 1 : metres / portal.width;
    const Flat point = fraction == 1 ? left : lerp(right, left, fraction);
    if (cross(view.bounds[kRight], point - view.root) < -kOnRay ||
        cross(view.bounds[kLeft], point - view.root) > kOnRay)
        return;

    const double price = nodes_[view.node].price, cost = view.cost + length(point - view.root) * price;
    if (is_right || is_left) {
        if (!take_end(way, is_right ? kRight : kLeft, cost, Kind::pivot)) return;
    } else {
        double* least = record_of({kPivotKeys + round_to_int(fraction * kFinest), way});
        if (least == nullptr || !is_less(cost, *least)) return;
        *least = cost;
    }
    add({.root = point,
         .cost = cost,
         .estimate = std::max(cost + length(aim_ - point) * lowest_cost_, view.least),
         .span = {fraction, fraction},
         .price = price,
         .parent = view.node,
         .polygon = portal.next,
         .way = way,
         .kind = Kind::pivot});
}

inline std::array<bool, 2> Polyanya::look(const View& view) {
    const Node& node = nodes_[view.node];
    const PolygonCache::Polygon& polygon = cache_.polygon(node.polygon);
    const std::uint32_t behind =
        node.kind == Kind::start || node.kind == Kind::landing ? kNone : nodes_[node.parent].polygon;
    const double price = node.price;
    const bool has_refracted = node.kind == Kind::refraction;
    const auto [right_bound, left_bound] = view.bounds;
    const bool has_right = right_bound != Flat{}, has_left = left_bound != Flat{};

    std::array<bool, 2> has_shadow{};
    for (std::uint32_t way = polygon.first_portal; way < polygon.last_portal; ++way) {
        const Portal& portal = cache_.portal(way);
        if (portal.next == behind && !has_refracted) continue;
        if (portal.dead_end_depth != 0 && portal.needed_by != search_) continue;

        const Flat right = portal.ends[kRight] - view.root, left = portal.ends[kLeft] - view.root;
        const std::array from_right{cross(right_bound, right), cross(right_bound, left)};
        const std::array from_left{cross(left_bound, right), cross(left_bound, left)};
        has_shadow[kRight] |= std::min(from_right[kRight], from_right[kLeft]) <= kOnRay;
        has_shadow[kLeft] |= std::max(from_left[kRight], from_left[kLeft]) >= -kOnRay;

        const bool is_edge_on = cross(right, left) <= kOnRay;
        std::array<double, 2> span{0, 1};
        if (is_edge_on) {
            // A path needs no portal that lies along its ray, but a survey must measure it.
            if (!view.is_inside && !is_surveying_) continue;
        } else {
            if ((has_right && from_right[kLeft] <= kOnRay) || (has_left && from_left[kRight] >= -kOnRay)) continue;
            if (from_right[kRight] < -kOnRay)
                span[kRight] = from_right[kRight] / (from_right[kRight] - from_right[kLeft]);
            if (from_left[kLeft] > kOnRay) span[kLeft] = from_left[kRight] / (from_left[kRight] - from_left[kLeft]);
        }

        if (!portal.is_plain && !is_surveying_) {
            const double cost = filter_->cost_in(*layer_, portal.next_region);
            if (cost == Filter::kClosed && !filter_->may_enter(*layer_, polygon.region, portal.next_region)) continue;
            if (payable(cost) != price) {
                // Going along a border and back pays only on its cheaper side.
                if (portal.next != behind || price < payable(cost)) refract(view, way, span, payable(cost));
                continue;
            }
        }
        // A root that is nearly in line with a portal without a twin may be on either side of the edge beyond.
        if (is_edge_on || (portal.twin == kNone && cross(right, left) <= same_line_for(layer_->agent) * portal.width)) {
            pass_edge_on(view, way, span);
        } else {
            look_through(view, way, span);
        }
    }
    return has_shadow;
}

/// A portal is a dead end if all other portals of the polygon beyond it are.
inline void Polyanya::note_dead_end(const Node& window) {
    Portal& entry = cache_.portal(window.way);
    const PolygonCache::Polygon& polygon = cache_.polygon(window.polygon);
    if (entry.twin == kNone || !entry.is_plain || polygon.has_links || polygon.region == goal_.region) return;
    int depth = 0;
    for (std::uint32_t way = polygon.first_portal; way < polygon.last_portal; ++way) {
        const Portal& portal = cache_.portal(way);
        if (way == entry.twin) continue;
        if (portal.dead_end_depth == 0 || portal.needed_by == search_) return;
        depth = std::max<int>(depth, portal.dead_end_depth);
    }
    if (depth < kDeepestDeadEnd) entry.dead_end_depth = std::uint8_t(depth + 1);
}

void Polyanya::expand(std::uint32_t number) {
    const Node node = nodes_[number];
    const PolygonCache::Polygon& polygon = cache_.polygon(node.polygon);
    if (node.kind == Kind::window && is_beaten(node)) return;
    if (polygon.region == goal_.region) {
        if (const double cost = cost_to(node, aim_); cost < best_cost_) {
            best_cost_ = cost;
            goal_node_ = number;
        }
        if (node.price <= lowest_cost_) return;  // no way round can then be cheaper
    }

    View view{
        .node = number, .root = node.root, .cost = node.cost, .bounds = {}, .least = node.estimate, .is_inside = true};
    if (node.kind != Kind::window) {
        look(view);
        if (polygon.has_links) take_links(view);
        return;
    }

    const Portal& entry = cache_.portal(node.way);
    const Flat corner = entry.ends[kRight] - node.root, along = entry.ends[kLeft] - entry.ends[kRight];
    view.bounds = {corner + along * node.span[kRight], corner + along * node.span[kLeft]};
    view.is_inside = false;
    const std::array<bool, 2> has_shadow = look(view);
    if (polygon.has_links) take_links(view);

    // What a corner hides from the root is seen from that corner. The ends of a portal without a twin are not quite on
    // this polygon's outline, so nothing bounds the view from them.
    const bool has_twin = entry.twin != kNone;
    for (const int end : {kRight, kLeft}) {
        if (node.span[end] != end || (has_twin && (!has_shadow[end] || !cache_.is_corner(entry, end, *filter_))) ||
            !take_end(node.way, end, node.reach[end], Kind::window))
            continue;
        const auto [record, flip] = shared(node.way);
        const double least = std::max(node.estimate, node.reach[end] + record.to_go[end ^ flip] * lowest_cost_);
        View round{.node = number,
                   .root = entry.ends[end],
                   .cost = node.reach[end],
                   .bounds = {},
                   .least = least,
                   .is_inside = true};
        if (has_twin) round.bounds[1 - end] = view.bounds[end];
        look(round);
    }
    if (!is_surveying_) note_dead_end(node);
}

}  // namespace navbake::runtime
