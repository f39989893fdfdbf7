#include "graph/filters.hpp"

#include <memory>

#include "runtime/floor.hpp"
#include "runtime/ground_path.hpp"
#include "runtime/trace.hpp"

namespace navbake::graph {

LinkFilter stays_on(const runtime::Layer& surface, double tolerance) {
    struct Scratch {
        runtime::GroundPath ground;
        runtime::Corridor crossed{1024};
        runtime::Buffer<Vec3> floor{1024};
    };
    const auto scratch = std::make_shared<Scratch>(Scratch{runtime::GroundPath(surface, 0)});
    return [&surface, tolerance, scratch](const Link& link) {
        if (link.jump) return true;
        auto& [ground, crossed, floor] = *scratch;
        const Vec3 from = link.from.place.point, to = link.to.place.point;
        crossed.clear(), floor.clear();
        crossed.push({link.from.place.region});
        const runtime::Traced traced = runtime::trace(surface, link.from.place, to, &crossed);
        if (!traced.is_clear()) return false;

        // The end counts too, since the line may arrive on another storey.
        ground.follow_floor(crossed.all(), from, runtime::Floor(surface.region(traced.region)).drop(to), floor);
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
