#include "runtime/spatial/waypoint_snap.hpp"

#include "format/walk_polygon.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::runtime {

/// The default for a graph allows for the way to a waypoint, which is no reason to accept a point further off the
/// floor.
double WaypointSnap::surface_snap(double snap) const {
    return snap == default_snap(graph_) ? default_snap(surface_) : snap + surface_.agent.cell_height;
}

std::optional<Place> WaypointSnap::walk(const Place& from, Vec3 to) const {
    RegionId latest = from.region;
    bool is_open = true;
    const TraceResult traced = trace_ground(surface_, from, to, [&](const Step& step) {
        if (filter_ != nullptr && !filter_->may_enter(surface_, latest, step.region)) is_open = false;
        latest = step.region;
    });
    if (!is_open || !traced.is_clear()) return std::nullopt;
    return Place{traced.region, WalkPolygon(surface_.region(traced.region)).drop(to)};
}

std::optional<Place> WaypointSnap::nearest_in_sight(const Place& from, Vec3 p, double snap) const {
    std::optional<Place> best;
    for (double reach = std::min(snap, graph_.spacing);; reach = std::min(snap, 2 * reach + graph_.agent.cell)) {
        double least = reach + tolerance::kTransform;
        graph_.for_each_near(Box{p, p}.grown(least), [&](const Region& node) {
            const Vec3 point = waypoint(node);
            if (distance(point, p) >= least) return;
            // The line may arrive on another storey.
            const std::optional<Place> arrived = walk(from, point);
            if (!arrived || std::abs(arrived->point.y - point.y) > graph_.agent.height / 2) return;
            best = Place{node.id(), point};
            least = distance(point, p);
        });
        if (best || reach >= snap) return best;
    }
}

/// From a nook no waypoint may be in sight, but the bake leaves one in sight of the middle of each polygon.
std::optional<Place> WaypointSnap::nearest_on_foot(const Place& from, Vec3 p, double snap) const {
    const Vec3 middle = outline_of(surface_.region(from.region)).centre();
    for (const double share : {0.0, 1.0 / 16, 1.0 / 4, 1.0}) {
        const Place viewpoint{from.region, lerp(from.point, middle, share)};
        if (const std::optional<Place> found = nearest_in_sight(viewpoint, p, snap)) return found;
    }
    return std::nullopt;
}

std::optional<Place> WaypointSnap::nearest(Vec3 p, double snap) const {
    const std::optional<Place> floor = locate(surface_, p, surface_snap(snap));
    return floor ? nearest_on_foot(*floor, p, snap) : std::nullopt;
}

std::optional<Place> WaypointSnap::nearest_open(Vec3 p, double snap) const {
    const std::optional<Place> floor = locate_open(surface_, p, surface_snap(snap), *filter_);
    return floor ? nearest_on_foot(*floor, p, snap) : std::nullopt;
}

bool WaypointSnap::is_closed(Vec3 p, double snap) const {
    const std::optional<Place> floor = locate(surface_, p, surface_snap(snap));
    return floor && filter_->cost_in(surface_, floor->region) == Filter::kClosed;
}

}  // namespace navbake::runtime
