#include "runtime/spatial/locate.hpp"

#include "format/cell.hpp"
#include "format/detail_mesh.hpp"
#include "format/walk_polygon.hpp"
#include "runtime/spatial/waypoint_snap.hpp"

namespace navbake::runtime {
namespace {

/// From further out than this, rounding would show in where a line enters the bounds.
bool is_in_reach(Vec3 p) { return Box{{}, {}}.grown(1e9).contains(p); }

/// The nearest of the points that regions near `box` offer. `offer` may decline by giving nothing.
template <class Offer>
std::optional<Place> nearest_offer(const Layer& layer, const Box& box, Vec3 p, double reach, Offer&& offer) {
    std::optional<Place> best;
    double best_distance = reach + tolerance::kTransform;
    layer.for_each_near(box.grown(tolerance::kTransform), [&](const Region& region) {
        const std::optional<Vec3> point = offer(region);
        if (point && distance(*point, p) < best_distance) {
            best = Place{region.id(), *point};
            best_distance = distance(*point, p);
        }
    });
    return best;
}

/// How far the surface may lie above the true floor, in metres.
constexpr double kSurfaceError = 0.25;

bool is_occluded(const Layer& layer, Vec3 from, Vec3 to) {
    if (layer.pages == nullptr) return layer.occluders.block(from, to);
    // A frame's bounds are those of its regions, which keep away from the walls.
    const Box near = Box{min(from, to), max(from, to)}.grown(layer.agent.radius + layer.agent.height);
    const Occluders* latest = nullptr;
    bool is_blocked = false;
    layer.for_each_frame(near, [&](const Frame& frame) {
        if (is_blocked || frame.occluders == nullptr || frame.occluders == latest) return;
        latest = frame.occluders;
        is_blocked = latest->block(from, to);
    });
    return is_blocked;
}

/// Whether a wall stands between `p` and a navigable point.
bool is_hidden(const Layer& layer, Vec3 p, Vec3 point) {
    if (layer.pages == nullptr && layer.occluders.groups.empty()) return false;
    if (layer.kind != LayerKind::fly) p.y = point.y = std::max(p.y, point.y + layer.agent.climb + kSurfaceError);
    // Nothing is nearer to navigable space than the radius.
    return distance(p, point) > layer.agent.radius && is_occluded(layer, p, point);
}

/// The nearest of the regions' closest points that is in sight of `p` and passes `is_wanted(Region, point)`.
template <class IsWanted>
std::optional<Place> nearest_visible(const Layer& layer, Vec3 p, double snap, IsWanted&& is_wanted) {
    // Most points are in or next to a region, so the search starts small.
    for (double reach = 0;; reach = std::min(snap, std::max(reach * 4, layer.agent.cell * 2))) {
        const auto found = nearest_offer(layer, Box{p, p}.grown(reach), p, reach, [&](const Region& region) {
            const Vec3 point = closest_point(layer.kind, region, p);
            const bool is_near = distance(p, point) <= reach + tolerance::kTransform;
            return is_near && is_wanted(region, point) && !is_hidden(layer, p, point) ? std::optional(point)
                                                                                      : std::nullopt;
        });
        if (found || reach >= snap) return found;
    }
}

/// A point at head height is nearer to the floor above than to its own.
std::optional<Place> on_storey_below(const Layer& layer, Vec3 p, double snap, const Place& above) {
    const Agent& agent = layer.agent;
    if (above.point.y <= p.y + kSurfaceError) return std::nullopt;
    return nearest_visible(layer, p, std::min(snap, 2 * agent.height), [&](const Region&, Vec3 floor) {
        return floor.y <= above.point.y - agent.height && floor.y >= p.y - agent.height &&
               flat_distance(floor, p) <= agent.radius + 2 * agent.cell;
    });
}

}  // namespace

Vec3 closest_point(LayerKind kind, const Region& region, Vec3 p) {
    switch (kind) {
        case LayerKind::fly: return Cell(region).closest_point(p);
        case LayerKind::walk: return WalkPolygon(region).closest_point(p);
        case LayerKind::graph: break;
    }
    return waypoint(region);
}

double default_snap(const Layer& layer) {
    if (layer.kind == LayerKind::fly) return layer.agent.radius + 2 * layer.agent.cell;
    return layer.agent.height + 2 * layer.spacing;
}

std::optional<Place> underfoot(const Layer& layer, Vec3 p, double reach) {
    if (!is_finite(p)) return std::nullopt;
    const Vec3 up{0, reach, 0};
    return nearest_offer(layer, {p - up, p + up}, p, reach, [&](const Region& region) {
        return holds(region, p) ? std::optional(Vec3{p.x, DetailMesh(region).height_at(p), p.z}) : std::nullopt;
    });
}

std::optional<Place> locate(const Layer& layer, Vec3 p, double snap) {
    if (!is_in_reach(p) || !(snap >= 0)) return std::nullopt;
    if (layer.open_outside && !layer.bounds.contains(p)) return Place{kNoRegion, p};

    if (layer.surface) return WaypointSnap(layer, nullptr).nearest(p, snap);

    const auto anywhere = [](const Region&, Vec3) { return true; };
    if (layer.kind != LayerKind::walk) return nearest_visible(layer, p, snap, anywhere);
    std::optional<Place> found = underfoot(layer, p, std::min(snap, layer.agent.climb));
    if (!found) found = nearest_visible(layer, p, snap, anywhere);
    return found ? on_storey_below(layer, p, snap, *found).value_or(*found) : found;
}

std::optional<Place> locate_open(const Layer& layer, Vec3 p, double snap, const Filter& filter) {
    if (layer.surface) return WaypointSnap(layer, &filter).nearest_open(p, snap);
    const std::optional<Place> found = locate(layer, p, snap);
    if (!found || filter.cost_in(layer, found->region) != Filter::kClosed) return found;
    return nearest_visible(layer, p, snap, [&](const Region& region, Vec3) {
        return filter.cost_in(layer, region.id()) != Filter::kClosed;
    });
}

}  // namespace navbake::runtime
