#include "world/graph/surface.hpp"

#include "format/walk_polygon.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::world::graph {
namespace {

/// In metres: beyond every pose.
constexpr double kAnyHeight = 1e9;

/// Follows the line from the lower of two points, and calls `enter(Step)` for each polygon, the first included.
/// Returns whether it arrives on the storey of the other.
template <class Enter>
bool follow(const Layer& surface, Vec3 a, Vec3 b, Enter&& enter) {
    if (b < a) std::swap(a, b);
    const double storey = surface.agent.height / 2;
    const std::optional<runtime::Place> start = runtime::underfoot(surface, a, storey);
    if (!start) return false;
    enter(runtime::Step{.region = start->region, .point = a});
    const runtime::TraceResult traced = runtime::trace_ground(surface, *start, b, enter);
    return traced.is_clear() && std::abs(format::WalkPolygon(surface.region(traced.region)).drop(b).y - b.y) <= storey;
}

}  // namespace

Box column(Box box) {
    box.lo.y = -kAnyHeight;
    box.hi.y = kAnyHeight;
    return box;
}

bool is_walkable(const Layer& surface, Vec3 a, Vec3 b) {
    const Agent& agent = surface.agent;
    const double run = flat_distance(a, b), rise = std::abs(b.y - a.y);
    const Vec3 steepest = Transform::rotation({0, 0, agent.slope}).x;
    if (rise > agent.climb + agent.cell_height && rise * steepest.x > run * steepest.y) return false;

    int zones = 0;
    ZoneId latest = 0;
    bool is_near_floor = true;
    const bool arrives = follow(surface, a, b, [&](const runtime::Step& step) {
        const ZoneId zone = surface.zone_of(step.region);
        if (std::exchange(latest, zone) != zone || zones == 0) ++zones;
        const double floor = format::WalkPolygon(surface.region(step.region)).drop(step.point).y;
        is_near_floor &= std::abs(floor - step.point.y) <= agent.climb / 2 + agent.cell_height;
    });
    return arrives && is_near_floor && zones <= 2;
}

bool is_on_surface(const Layer& surface, Vec3 a, Vec3 b) {
    return follow(surface, a, b, [](const runtime::Step&) {});
}

std::optional<RegionId> baked_waypoint_at(const Layer& graph, Vec3 p, double reach) {
    std::optional<RegionId> nearest;
    const auto offset = [&](Vec3 point) { return std::pair(distance(point, p), point); };
    graph.for_each_near(Box{p, p}.grown(reach), [&](const Region& node) {
        if (node.frame.derived || distance(waypoint(node), p) > reach) return;
        if (!nearest || offset(waypoint(node)) < offset(waypoint(graph.region(*nearest)))) nearest = node.id();
    });
    return nearest;
}

void for_each_jump(const Layer& surface, RegionId polygon, const std::function<void(const Join&)>& visit) {
    std::vector<RegionId> starts{polygon};
    for (const Seam& arrival : surface.pages->of(polygon).arrivals) {
        if (arrival.to == polygon && std::ranges::count(starts, arrival.from) == 0) starts.push_back(arrival.from);
    }
    for (const RegionId start : starts) {
        for (const format::StoredJoin& stored : surface.joins_from(start)) {
            if (stored.kind != JoinKind::portal && (start == polygon || stored.to == polygon))
                visit(surface.join(stored));
        }
    }
}

}  // namespace navbake::world::graph
