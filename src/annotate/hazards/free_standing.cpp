#include "annotate/hazards/stages.hpp"

namespace navbake::annotate {
namespace {

/// Whether some floor lies under the polygon, seen from above, and more than a step lower. It may say so wrongly.
bool may_be_above_floor(const Polygon& polygon, const SourceFloors& floors, const BodyLimits& limits) {
    const Box bounds = polygon.bounds();
    const Vec3 normal = polygon.area_normal();
    const Box below =
        column_round(bounds, limits.gap, bounds.lo.y - limits.top - limits.step, bounds.hi.y - limits.bottom);
    if (normal.y <= kLeastNormalY * length(normal)) return floors.any_of(below, [](const Triangle&) { return true; });
    return floors.any_of(below, [&](const Triangle& floor) {
        const auto is_low = [&](Vec3 p) { return dot(normal, polygon[0] - p) > limits.bottom * normal.y; };
        if (std::ranges::none_of(floor, is_low)) return false;
        Polygon part(floor);
        part.clip({normal, dot(normal, polygon[0]) - limits.bottom * normal.y});
        for (int i = 0; i < polygon.size() && !part.empty(); ++i) {
            const Vec3 out = normalized({polygon[i].z - polygon.after(i).z, 0, polygon.after(i).x - polygon[i].x});
            part.clip({out, dot(out, polygon[i]) + limits.gap});
        }
        return !part.empty();
    });
}

/// Whether one of the floors is at `p`, seen from above, between two heights.
bool has_floor(std::span<const Triangle* const> floors, Vec3 p, double lowest, double highest) {
    return std::ranges::any_of(floors, [&](const Triangle* floor) {
        const Triangle& t = *floor;
        const double a = turn(t[1], t[2], p), b = turn(t[2], t[0], p), c = turn(t[0], t[1], p);
        if (std::min({a, b, c}) < -tolerance::kArea) return false;
        const double height = (a * t[0].y + b * t[1].y + c * t[2].y) / (a + b + c);
        return height >= lowest && height <= highest;
    });
}

}  // namespace

bool stands_free(const Polygon& polygon, const SurfaceIndex& surface, const SourceFloors& floors,
                 const BodyLimits& limits) {
    const Agent& agent = surface.layer.agent;
    const bool may_overhang = ledge_margin_of(agent) < agent.radius;
    if (polygon.empty() || (!may_overhang && !may_be_above_floor(polygon, floors, limits))) return false;
    const Box bounds = polygon.bounds();
    std::vector<const Triangle*> near;
    floors.any_of(column_round(bounds, limits.gap, bounds.lo.y - limits.bottom, bounds.hi.y + limits.top),
                  [&](const Triangle& floor) {
                      near.push_back(&floor);
                      return false;
                  });
    const auto lacks_ground = [&](Vec3 p) { return !has_floor(near, p, p.y - limits.bottom, p.y + limits.top); };
    return surface.any_of(
        column_round(bounds, limits.contact, bounds.lo.y - limits.highest_low, bounds.hi.y + limits.step),
        [&](const SurfaceTriangle& from) {
            return std::ranges::any_of(passed_over(polygon, from, limits), [&](Vec3 corner) {
                return from.is_apart({&corner, 1}, limits.gap) &&
                       lacks_ground(corner + normalized(flat(from.closest_point(corner) - corner)) * limits.gap);
            });
        });
}

}  // namespace navbake::annotate
