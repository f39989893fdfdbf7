#include "annotate/hazards/stages.hpp"
#include "geometry/footprint.hpp"

namespace navbake::annotate {
namespace {

/// Keeps what is no higher than the triangle's plane. Its excess is a difference in height.
Plane plane_of(const Triangle& triangle) {
    const Vec3 normal = area_normal(triangle) / area_normal(triangle).y;
    return {normal, dot(normal, triangle[0])};
}

bool has_area(const Polygon& polygon) { return polygon.area_normal().y > tolerance::kSliverArea; }

/// Appends the parts of `floor` that `cover` does not lie above.
void add_uncovered(const Polygon& floor, const Plane& cover_plane, const Polygon& cover, std::vector<Polygon>& parts) {
    Polygon hidden = floor;
    const auto for_each_side = [&](auto&& visit) {
        visit(Plane{cover_plane.normal, cover_plane.offset - tolerance::kNegligible});
        for (int i = 0; i < cover.size() && !hidden.empty(); ++i) {
            const Vec3 out{cover[i].z - cover.after(i).z, 0, cover.after(i).x - cover[i].x};
            if (length_squared(out) > tolerance::kExactArea) visit(Plane{out, dot(out, cover[i])});
        }
    };
    for_each_side([&](const Plane& side) { hidden.clip(side); });
    if (!has_area(hidden)) return parts.push_back(floor);
    hidden = floor;
    for_each_side([&](const Plane& side) {
        Polygon outside = hidden;
        outside.clip(side.flipped());
        if (has_area(outside)) parts.push_back(outside);
        hidden.clip(side);
    });
}

}  // namespace

SourceFloors::SourceFloors(std::vector<Triangle> triangles, const SurfaceIndex& surface, const BodyLimits& limits)
    : triangles_(std::move(triangles)), surface_(surface), step_(limits.step), cache_(surface.triangles().size()) {
    std::vector<Box> boxes;
    boxes.reserve(triangles_.size());
    for (const Triangle& triangle : triangles_) boxes.push_back(bounds_of(triangle));
    tree_ = BoxTree<double>(boxes);
}

std::span<const SourceFloors::Part> SourceFloors::under(const SurfaceTriangle& triangle) const {
    std::optional<std::vector<Part>>& parts = cache_[&triangle - surface_.triangles().data()];
    if (!parts) parts = find_under(triangle);
    return *parts;
}

std::vector<SourceFloors::Part> SourceFloors::find_under(const SurfaceTriangle& triangle) const {
    std::vector<Triangle> near;
    any_of(column_round(triangle.bounds, 0, triangle.bounds.lo.y - step_, triangle.bounds.hi.y + step_),
           [&](const Triangle& floor) {
               if (!triangle.is_apart(floor, 0)) near.push_back(floor);
               return false;
           });
    std::ranges::sort(near);

    const Plane& surface = triangle.plane;
    std::vector<Part> floors;
    std::vector<Plane> planes;
    std::vector<Box> boxes;
    for (const Triangle& floor : near) {
        Polygon part(floor);
        for (const Plane& side : triangle.sides) part.clip(side);
        part.clip({surface.normal, surface.offset + step_});
        part.clip({-surface.normal, step_ - surface.offset});
        if (!has_area(part)) continue;
        floors.push_back({part.bounds(), {part.begin(), part.end()}});
        planes.push_back(plane_of(floor));
        boxes.push_back(part.bounds());
    }

    const BoxTree<double> covers(boxes);
    std::vector<Part> uncovered;
    std::vector<Polygon> parts, rest;
    for (const Part& floor : floors) {
        parts.assign(1, Polygon(floor.corners));
        covers.for_each(column_round(floor.bounds, 0, floor.bounds.lo.y + tolerance::kNegligible, kHuge),
                        [&](std::uint32_t cover) {
                            if (&floors[cover] == &floor) return;
                            rest.clear();
                            for (const Polygon& part : parts)
                                add_uncovered(part, planes[cover], Polygon(floors[cover].corners), rest);
                            parts.swap(rest);
                        });
        for (const Polygon& part : parts) uncovered.push_back({part.bounds(), {part.begin(), part.end()}});
    }
    return uncovered;
}

}  // namespace navbake::annotate
