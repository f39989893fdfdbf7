#include "runtime/spatial/locate.hpp"

#include "format/cell.hpp"
#include "format/detail_mesh.hpp"
#include "format/walk_polygon.hpp"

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
    return layer.kind == LayerKind::fly ? layer.agent.radius + 2 * layer.agent.cell : layer.agent.height;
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

    if (layer.kind == LayerKind::walk) {
        if (const std::optional<Place> floor = underfoot(layer, p, std::min(snap, layer.agent.climb))) return floor;
    }
    // Most points are in or next to a region, so the search starts small.
    for (double reach = 0;; reach = std::min(snap, std::max(reach * 4, layer.agent.cell * 2))) {
        const auto found = nearest_offer(layer, Box{p, p}.grown(reach), p, reach,
                                         [&](const Region& region) { return closest_point(layer.kind, region, p); });
        if (found || reach >= snap) return found;
    }
}

}  // namespace navbake::runtime
