#include "graph/filters.hpp"

#include <memory>

#include "format/walk_polygon.hpp"
#include "runtime/path/ground_path.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::graph {

LinkFilter stays_on(const format::Layer& surface, double tolerance) {
    struct Scratch {
        runtime::GroundPath ground;
        runtime::Corridor crossed{1024};
        format::Buffer<Vec3> floor{1024};
    };
    const auto scratch = std::make_shared<Scratch>(Scratch{runtime::GroundPath(surface, 0)});
    return [&surface, tolerance, scratch](const Link& link) {
        if (link.jump) return true;
        auto& [ground, crossed, floor] = *scratch;
        const Vec3 from = link.from.place.point, to = link.to.place.point;
        crossed.clear();
        floor.clear();
        crossed.push({link.from.place.region});
        const runtime::TraceResult traced = runtime::trace(surface, link.from.place, to, &crossed);
        if (!traced.is_clear()) return false;

        // The end counts too, since the line may arrive on another storey.
        ground.follow_floor(crossed.all(), from, format::WalkPolygon(surface.region(traced.region)).drop(to), floor);
        return !crossed.overflowed() && !floor.overflowed() && std::all_of(floor.begin(), floor.end(), [&](Vec3 p) {
            return std::abs(lerp(from, to, flat_distance(from, p) / flat_distance(from, to)).y - p.y) <= tolerance;
        });
    };
}

LinkFilter within_slope(double degrees, double step) {
    const Vec3 steepest = Transform::rotation({0, 0, degrees}).x;
    return [steepest, step](const Link& link) {
        const Vec3 way = link.to.place.point - link.from.place.point;
        return link.jump || std::abs(way.y) <= step || std::abs(way.y) * steepest.x <= length(flat(way)) * steepest.y;
    };
}

}  // namespace navbake::graph
