// The paths of `Query`. Its other questions are in query_space.cpp and query_flood.cpp.

#include "runtime/query.hpp"

#include <utility>

#include "runtime/spatial/trace.hpp"

namespace navbake::runtime {
namespace {

constexpr std::size_t kPointsPerRegion = 8;

}  // namespace

const char* name_of(Status status) {
    constexpr const char* kNames[] = {"ok", "no_path", "off_mesh", "too_long", "partial", "searching"};
    return kNames[static_cast<int>(status)];
}

Query::Query(const Layer& layer, std::size_t room) : Query(layer, QueryMemory{.room = room}) {}

Query::Query(const Layer& layer, const QueryMemory& memory)
    : filter(layer, memory.resource),
      layer_(&layer),
      kind_(layer.kind),
      memory_(memory),
      search_(layer, memory),
      connectivity_(layer, memory),
      flight_(layer, layer.kind == LayerKind::fly ? room() : 0, memory.resource),
      ground_(layer, layer.kind == LayerKind::walk ? room() : 0, memory.resource),
      probe_(layer, room(), memory.resource),
      spline_(layer, room() * kPointsPerRegion, memory.resource),
      corridor_(room(), memory.resource),
      points_(room() * kPointsPerRegion, memory.resource) {
    filter.is_in_query_ = true;
}

Query& Query::operator=(Query&& other) noexcept {
    // An assignment to `filter` would leave it with the layer that it has.
    if (this != &other) {
        std::destroy_at(this);
        std::construct_at(this, std::move(other));
    }
    return *this;
}

void Query::use(const Layer& layer) {
    if (layer.kind != kind_) {
        Query other(layer, memory_);
        other.filter = filter;
        *this = std::move(other);
        return;
    }
    layer_ = &layer;
    request_ = {};
    filter.use(layer);
    search_.use(layer);
    flight_.use(layer);
    ground_.use(layer);
    probe_.use(layer);
    spline_.use(layer);
}

std::optional<Place> Query::way_in(const Place& place, Vec3 other) const {
    if (place.region != kNoRegion) return place;
    const Box& bounds = layer_->bounds;
    if (bounds.empty()) return std::nullopt;
    const Vec3 target = bounds.clamp(other);
    const Vec3 on_side = lerp(place.point, target, std::min(1.0, clip_segment(bounds, place.point, target).enter));
    return runtime::locate(*layer_, bounds.clamp(on_side), layer_->agent.cell * tolerance::kNegligible);
}

bool Query::goes_straight(const Place& from, const Place& to) {
    if (layer_->kind == LayerKind::graph) return false;
    corridor_.clear();
    corridor_.push({from.region, Entry::start, 0, from.point});
    const TraceResult traced = trace(*layer_, from, to.point, &corridor_);
    // On the ground the line may end on another storey.
    if (!traced.is_clear() || (layer_->kind == LayerKind::walk && traced.region != to.region)) return false;
    const double highest = filter.highest_cost(*layer_, corridor_.all());
    return highest != Filter::kClosed && highest == filter.lowest_cost();
}

Status Query::start_search(Vec3 from, Vec3 to) {
    const PathOptions& options = request_.options;
    const std::optional<Place> start = snapped(from, options.snap), goal = snapped(to, options.snap);
    if (!start || (!goal && !(options.partial && is_finite(to)))) {
        // Ends that an obstacle or a wider radius has covered are on the mesh still.
        const auto is_on_base = [&](Vec3 p) {
            return runtime::locate(*layer_->base, layer_->from_input(p), options.snap.value_or(default_snap(*layer_)));
        };
        return layer_->base != nullptr && is_on_base(from) && is_on_base(to) ? Status::no_path : Status::off_mesh;
    }
    const bool is_goal_closed = goal && is_closed(to, *goal, options.snap);
    if (is_goal_closed && !options.partial) return Status::no_path;
    request_.from = *start;
    request_.to = goal.value_or(Place{kNoRegion, layer_->from_input(to)});
    request_.ends_in_open_space = goal && goal->region == kNoRegion;
    request_.is_straight = goal && goes_straight(*start, *goal);
    if (request_.is_straight) return Status::searching;

    const std::optional<Place> first = way_in(*start, request_.to.point);
    const std::optional<Place> last = goal ? way_in(*goal, start->point) : request_.to;
    if (!first || !last || (!options.partial && !layer_->connected(first->region, last->region)))
        return Status::no_path;
    request_.last = *last;
    // A waypoint beside a closed goal may be open, but arriving there is not the whole way.
    const Place aim = is_goal_closed ? Place{kNoRegion, last->point} : *last;
    // A graph has a hundred waypoints for each polygon, so a search among all of them is seldom worth its time.
    const Precision unless_exact = options.rough || kind_ == LayerKind::graph ? Precision::rough : Precision::close;
    search_.begin(*first, aim, filter, options.partial, options.exact ? Precision::exact : unless_exact);
    return Status::searching;
}

Status Query::collect_corridor(Search::State state) {
    if (state == Search::State::overflowed) return Status::too_long;
    const bool found = state == Search::State::found;
    if (!found && !search_.settled_at()) return Status::no_path;
    const bool starts_in_open_space = request_.from.region == kNoRegion;
    corridor_.clear();
    if (starts_in_open_space) corridor_.push({kNoRegion, Entry::start, 0, request_.from.point});
    search_.append_route(corridor_);
    if (starts_in_open_space) corridor_[1].entry = Entry::point;
    if (found && request_.ends_in_open_space) corridor_.push({kNoRegion, Entry::point, 0, request_.last.point});
    return found ? Status::ok : Status::partial;
}

bool Query::pull(Vec3 goal) {
    points_.clear();
    if (corridor_.overflowed()) return false;
    if (layer_->kind == LayerKind::fly) return flight_.pull(corridor_, goal, filter, points_);
    if (layer_->kind == LayerKind::walk) {
        const bool is_best = request_.is_straight || search_.is_route_best();
        return is_best ? ground_.pull_within(corridor_, goal, filter, points_)
                       : ground_.pull(corridor_, goal, filter, points_);
    }
    for (std::size_t i = 0; i < corridor_.size(); ++i) {
        const Step& step = corridor_[i];
        points_.push(step.point);
        if (step.entry == Entry::join)
            points_.push(arrival(layer_->join(join_into(*layer_, corridor_[i - 1], step)), step.point));
    }
    return !points_.overflowed();
}

Path Query::finished_path(Status status) {
    // Pulling would keep a straight flight off the edges of portals, which only an agent without a radius needs.
    if (request_.is_straight && layer_->kind == LayerKind::fly && layer_->agent.radius > 0) {
        points_.clear();
        points_.append(std::array{request_.from.point, request_.to.point});
    } else if (!pull(status == Status::ok ? request_.to.point : *search_.settled_at()))
        return {Status::too_long};
    const auto drop_repeats = [&] { points_.truncate(std::unique(points_.begin(), points_.end()) - points_.begin()); };
    drop_repeats();
    if (request_.options.smooth && layer_->kind != LayerKind::graph && points_.size() > 2) {
        spline_.smooth(points_, probe_, ground_, filter);
        drop_repeats();
    }
    if (points_.size() == 1) points_.push(points_[0]);

    Path path{status, 0, points_.all()};
    for (std::size_t i = 1; i < points_.size(); ++i) path.length += distance(points_[i - 1], points_[i]);
    for (Vec3& point : points_) point = layer_->to_input(point);
    return path;
}

void Query::begin_path(Vec3 from, Vec3 to, const PathOptions& options) {
    request_ = {.options = options};
    request_.status = start_search(from, to);
}

Path Query::continue_path(std::uint32_t budget) {
    if (request_.status != Status::searching) return {request_.status};
    Status status = Status::ok;
    if (!request_.is_straight) {
        const Search::State state = search_.run(budget);
        if (state == Search::State::running) return {Status::searching};
        status = collect_corridor(state);
    }
    request_.status = Status::no_path;
    return status == Status::ok || status == Status::partial ? finished_path(status) : Path{status};
}

bool Query::reachable(Vec3 from, Vec3 to) {
    begin_path(from, to);
    if (std::exchange(request_.status, Status::no_path) != Status::searching) return false;
    return request_.is_straight || search_.run() == Search::State::found;
}

Path Query::find_path(Vec3 from, Vec3 to, const PathOptions& options) {
    begin_path(from, to, options);
    return continue_path(UINT32_MAX);
}

}  // namespace navbake::runtime
