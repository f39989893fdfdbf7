#include "runtime/query.hpp"

#include "runtime/trace.hpp"

namespace navbake::runtime {
namespace {

/// Where a route from open space towards `other` first meets the cells. It is on a side that `place` can see.
std::optional<Place> way_in(const Layer& layer, const Place& place, Vec3 other) {
    if (place.region != kNoRegion) return place;
    const Vec3 target = layer.bounds.clamp(other);
    const Vec3 on_side =
        lerp(place.point, target, std::min(1.0, clip_segment(layer.bounds, place.point, target).enter));
    return locate(layer, layer.bounds.clamp(on_side), layer.agent.cell * 1e-3);
}

}  // namespace

const char* name_of(Status status) {
    constexpr const char* kNames[] = {"ok", "no_path", "off_mesh", "too_long"};
    return kNames[static_cast<int>(status)];
}

Query::Query(const Layer& layer, std::size_t room)
    : filter(layer),
      layer_(&layer),
      search_(layer),
      flight_(layer, layer.kind == LayerKind::fly ? room : 0),
      ground_(layer),
      corridor_(room),
      points_(room * 8) {}

bool Query::goes_straight(const Place& from, const Place& to) {
    if (layer_->kind == LayerKind::graph) return false;
    const Traced traced = trace(*layer_, from, to.point, &corridor_);
    // On the ground the line may end on another storey.
    if (!traced.is_clear() || (layer_->kind == LayerKind::walk && traced.region != to.region)) return false;
    const float lowest = *std::min_element(filter.costs.begin(), filter.costs.begin() + layer_->areas.size());
    return lowest != Filter::kClosed && std::all_of(corridor_.begin(), corridor_.end(), [&](const Step& step) {
               return step.region == kNoRegion || filter.costs[layer_->region(step.region).area()] == lowest;
           });
}

Status Query::find_corridor(const Place& from, const Place& to) {
    corridor_.clear();
    corridor_.push({from.region, Entry::start, 0, from.point});
    if (goes_straight(from, to)) return Status::ok;

    const std::optional<Place> first = way_in(*layer_, from, to.point), last = way_in(*layer_, to, from.point);
    if (!first || !last || !layer_->connected(first->region, last->region)) return Status::no_path;
    search_.begin(*first, *last, filter);
    if (search_.run() != Search::State::found) return Status::no_path;

    corridor_.clear();
    if (from.region == kNoRegion) corridor_.push({kNoRegion, Entry::start, 0, from.point});
    search_.append_route(corridor_);
    if (from.region == kNoRegion && corridor_.size() > 1) corridor_[1].entry = Entry::point;
    if (to.region == kNoRegion) corridor_.push({kNoRegion, Entry::point, 0, last->point});
    return Status::ok;
}

bool Query::pull(Vec3 goal) {
    points_.clear();
    if (corridor_.overflowed()) return false;
    if (layer_->kind == LayerKind::fly) return flight_.pull(corridor_, goal, points_);
    if (layer_->kind == LayerKind::walk) return ground_.pull(corridor_.all(), goal, points_);
    for (const Step& step : corridor_) {
        points_.push(step.point);
        if (step.entry == Entry::join) points_.push(arrival(layer_->join(layer_->joins[step.index]), step.point));
    }
    return !points_.overflowed();
}

Path Query::find_path(Vec3 from, Vec3 to, const PathOptions& options) {
    const double snap = options.snap.value_or(default_snap(*layer_));
    const std::optional<Place> start = locate(*layer_, to_y_up(from, layer_->up), snap);
    const std::optional<Place> goal = locate(*layer_, to_y_up(to, layer_->up), snap);
    if (!start || !goal) return {Status::off_mesh};
    if (const Status status = find_corridor(*start, *goal); status != Status::ok) return {status};
    if (!pull(goal->point)) return {Status::too_long};

    points_.truncate(std::unique(points_.begin(), points_.end()) - points_.begin());
    if (points_.size() == 1) points_.push(points_[0]);
    Path path{Status::ok, 0, points_.all()};
    for (std::size_t i = 1; i < points_.size(); ++i) path.length += distance(points_[i - 1], points_[i]);
    for (Vec3& point : points_) point = from_y_up(point, layer_->up);
    return path;
}

}  // namespace navbake::runtime
