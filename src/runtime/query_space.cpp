// The questions of `Query` about points and lines. Most only change axes on the way in and out.

#include "format/cell.hpp"
#include "runtime/query.hpp"
#include "runtime/spatial/waypoint_snap.hpp"

namespace navbake::runtime {
std::optional<Place> Query::snapped(Vec3 p, std::optional<double> snap) const {
    const double reach = snap.value_or(default_snap(*layer_));
    if (layer_->surface) return WaypointSnap(*layer_, &filter).nearest(layer_->from_input(p), reach);
    return runtime::locate(*layer_, layer_->from_input(p), reach);
}

bool Query::is_closed(Vec3 p, const Place& place, std::optional<double> snap) const {
    if (filter.cost_in(*layer_, place.region) == Filter::kClosed) return true;
    const double reach = snap.value_or(default_snap(*layer_));
    return layer_->surface && WaypointSnap(*layer_, &filter).is_closed(layer_->from_input(p), reach);
}

std::optional<Place> Query::probe_start(Vec3 from, Vec3 to) const {
    return layer_->kind != LayerKind::graph && is_finite(to) ? snapped(from) : std::nullopt;
}

std::optional<Place> Query::in_input_axes(std::optional<Place> place) const {
    if (place) place->point = layer_->to_input(place->point);
    return place;
}

std::optional<Place> Query::locate(Vec3 p) const {
    if (layer_->kind != LayerKind::walk) return in_input_axes(snapped(p, 0));
    return in_input_axes(underfoot(*layer_, layer_->from_input(p), layer_->agent.climb));
}

std::optional<Place> Query::nearest(Vec3 p, std::optional<double> snap) const {
    return in_input_axes(locate_open(*layer_, layer_->from_input(p), snap.value_or(default_snap(*layer_)), filter));
}

std::optional<double> Query::floor_height(Vec3 p) const {
    if (layer_->kind != LayerKind::walk) return std::nullopt;
    const std::optional<Place> floor = underfoot(*layer_, layer_->from_input(p), layer_->agent.height);
    return floor ? std::optional(floor->point.y) : std::nullopt;
}

bool Query::connected(Vec3 a, Vec3 b) const {
    const std::optional<Place> from = snapped(a), to = snapped(b);
    if (!from || !to) return false;
    if (layer_->bounds.empty()) return true;  // all is open space
    const std::optional<Place> first = way_in(*from, to->point), last = way_in(*to, from->point);
    return first && last && connectivity_.connected(*layer_, *first, *last);
}

Vec3 Query::centre(RegionId region) const {
    const Region found = layer_->region(region);
    if (layer_->kind != LayerKind::walk)
        return layer_->to_input(layer_->kind == LayerKind::fly ? Cell(found).centre() : waypoint(found));
    const WalkPolygon floor(found);
    return layer_->to_input(floor.drop(floor.outline().centre()));
}

bool Query::reaches_directly(Vec3 from, Vec3 to) {
    const std::optional<Place> start = snapped(from), goal = snapped(to);
    if (!start || !goal || is_closed(to, *goal)) return false;
    if (layer_->kind == LayerKind::graph) {
        bool is_linked = start->region == goal->region;
        layer_->for_each_neighbour(layer_->region(start->region),
                                   [&](const Region& next) { is_linked |= next.id() == goal->region; });
        for (const StoredJoin& join : layer_->joins_from(start->region))
            is_linked |= join.kind == JoinKind::bridge && join.to == goal->region && filter.may_take(*layer_, join);
        return is_linked;
    }
    // On the ground the line may end on another storey.
    const Hit hit = probe_.raycast(*start, goal->point, filter);
    return hit.is_clear() && std::abs(hit.point.y - goal->point.y) <= layer_->agent.climb;
}

std::optional<Hit> Query::raycast(Vec3 from, Vec3 to) { return sweep(from, to, 0); }

std::optional<Hit> Query::sweep(Vec3 from, Vec3 to, double radius) {
    const std::optional<Place> start = probe_start(from, to);
    if (!start) return std::nullopt;
    const Hit hit = probe_.sweep(*start, layer_->from_input(to), radius - layer_->agent.radius, filter);
    return Hit{hit.fraction, layer_->to_input(hit.point), layer_->to_input(hit.normal), hit.region};
}

std::optional<NearestWall> Query::nearest_wall(Vec3 p, double limit) {
    const std::optional<Place> start = probe_start(p, p);
    if (!start || !(limit >= 0)) return std::nullopt;
    constexpr double kFarthest = 1e12;  // keeps the search finite where there is no wall at all
    const NearestWall wall = probe_.nearest_wall(*start, std::min(limit, kFarthest), &filter);
    return NearestWall{wall.distance, layer_->to_input(wall.point)};
}

std::optional<Place> Query::move_along_surface(Vec3 from, Vec3 to) {
    const std::optional<Place> start = probe_start(from, to);
    return start ? in_input_axes(probe_.slide(*start, layer_->from_input(to), filter)) : std::nullopt;
}

}  // namespace navbake::runtime
