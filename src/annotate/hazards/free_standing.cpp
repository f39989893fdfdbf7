#include "annotate/hazards/stages.hpp"

namespace navbake::annotate {
namespace {

/// Whether some floor lies under the polygon, seen from above, and more than a step lower. It may say so wrongly.
bool may_be_above_floor(const Polygon& polygon, const SourceFloors& floors, const BodyLimits& limits) {
    const Box bounds = polygon.bounds();
    const Vec3 normal = polygon.area_normal();
    const bool is_gentle = limits.is_gentle(normal);
    const Box below =
        column_round(bounds, limits.gap, bounds.lo.y - limits.top - limits.step, bounds.hi.y - limits.bottom);
    return floors.any_of(below, [&](const Triangle& floor) {
        return !is_gentle || std::ranges::any_of(
                                 floor, [&](Vec3 p) { return dot(normal, polygon[0] - p) > limits.bottom * normal.y; });
    });
}

}  // namespace

bool stands_free(const Polygon& part, const SurfaceTriangle& from, const SourceFloors& floors,
                 const BodyLimits& limits) {
    return std::ranges::any_of(part, [&](Vec3 corner) {
        if (!from.is_apart({&corner, 1}, limits.gap)) return false;
        const Vec3 foot = corner + normalized(flat(from.closest_point(corner) - corner)) * limits.gap;
        return !floors.lies_between(foot, corner.y - limits.bottom, corner.y + limits.top);
    });
}

Box free_standing_part(const Polygon& polygon, const SurfaceIndex& surface, const SourceFloors& floors,
                       const BodyLimits& limits) {
    const Agent& agent = surface.layer.agent;
    const bool may_overhang = ledge_margin_of(agent) < agent.radius;
    Box free;
    if (polygon.empty() || (!may_overhang && !may_be_above_floor(polygon, floors, limits))) return free;
    const Box bounds = polygon.bounds();
    std::vector<const SurfaceTriangle*> near;
    surface.find(column_round(bounds, limits.contact, bounds.lo.y - limits.overhead, bounds.hi.y + limits.step), near);
    for (const SurfaceTriangle* from : near) {
        const Polygon part = passed_over(polygon, *from, limits);
        if (stands_free(part, *from, floors, limits)) free.add(part.bounds());
    }
    return free;
}

}  // namespace navbake::annotate
