#include "annotate/hazards/stages.hpp"
#include "geometry/footprint.hpp"

namespace navbake::annotate {
namespace {

using Part = SourceFloors::Part;

/// Keeps what is no higher than the triangle's plane. Its excess is a difference in height.
Plane plane_of(const Triangle& triangle) {
    const Vec3 normal = area_normal(triangle) / area_normal(triangle).y;
    return {normal, dot(normal, triangle[0])};
}

bool has_area(const Polygon& polygon) { return polygon.area_normal().y > tolerance::kSliverArea; }

/// False if `cover` is nowhere above the floor, or lies beside it. That tells most neighbours without clipping.
bool may_cover(const Triangle& cover, const Triangle& floor) {
    const auto is_outside = [&](Vec3 from, Vec3 to) {
        return std::ranges::all_of(floor, [&](Vec3 p) { return turn(from, to, p) <= tolerance::kExactArea; });
    };
    if (is_outside(cover[0], cover[1]) || is_outside(cover[1], cover[2]) || is_outside(cover[2], cover[0]))
        return false;
    const Plane plane = plane_of(cover);
    return std::ranges::any_of(floor, [&](Vec3 p) { return plane.excess(p) < -tolerance::kNegligible; });
}

/// Appends the parts of `floor` that `cover` does not lie above.
void add_uncovered(Part floor, const Plane& cover_plane, const Polygon& cover, std::vector<Part>& parts) {
    if (cover.empty()) return parts.push_back(std::move(floor));
    Polygon hidden(floor.corners);
    const auto for_each_side = [&](auto&& visit) {
        visit(Plane{cover_plane.normal, cover_plane.offset - tolerance::kNegligible});
        for (int i = 0; i < cover.size() && !hidden.empty(); ++i) {
            const Vec3 out{cover[i].z - cover.after(i).z, 0, cover.after(i).x - cover[i].x};
            if (length_squared(out) > tolerance::kExactArea) visit(Plane{out, dot(out, cover[i])});
        }
    };
    for_each_side([&](const Plane& side) { hidden.clip(side); });
    if (!has_area(hidden)) return parts.push_back(std::move(floor));
    hidden = Polygon(floor.corners);
    for_each_side([&](const Plane& side) {
        Polygon outside = hidden;
        outside.clip(side.flipped());
        if (has_area(outside)) parts.emplace_back(outside, floor.triangle);
        hidden.clip(side);
    });
}

}  // namespace

SourceFloors::SourceFloors(std::vector<Triangle> triangles, const SurfaceIndex& surface, const BodyLimits& limits)
    : triangles_(std::move(triangles)), surface_(surface), step_(limits.step), cache_(triangles_.size()) {
    std::vector<Box> boxes;
    boxes.reserve(triangles_.size());
    for (const Triangle& triangle : triangles_) boxes.push_back(bounds_of(triangle));
    tree_ = BoxTree<double>(boxes);
}

std::span<const Part> SourceFloors::parts_of(const Triangle& floor) const {
    std::optional<std::vector<Part>>& parts = cache_[&floor - triangles_.data()];
    if (!parts) parts = find_parts(floor);
    return *parts;
}

Polygon SourceFloors::within_step(const SurfaceTriangle& triangle, const Triangle& floor) const {
    if (triangle.is_apart(floor, 0)) return {};
    Polygon part(floor);
    for (const Plane& side : triangle.sides) part.clip(side);
    part.clip({triangle.plane.normal, triangle.plane.offset + step_});
    part.clip({-triangle.plane.normal, step_ - triangle.plane.offset});
    return has_area(part) ? part : Polygon();
}

std::vector<Part> SourceFloors::find_parts(const Triangle& floor) const {
    const Box bounds = bounds_of(floor);
    std::vector<Part> parts, rest;
    std::ignore = surface_.any_of(column_round(bounds, 0, bounds.lo.y - step_, bounds.hi.y + step_),
                                  [&](const SurfaceTriangle& triangle) {
                                      const Polygon part = within_step(triangle, floor);
                                      if (!part.empty()) parts.emplace_back(part, &triangle);
                                      return false;
                                  });
    if (parts.empty()) return parts;

    std::vector<Triangle> covers;
    any_of(column_round(bounds, 0, bounds.lo.y + tolerance::kNegligible, bounds.hi.y + 2 * step_),
           [&](const Triangle& other) {
               if (may_cover(other, floor)) covers.push_back(other);
               return false;
           });
    std::ranges::sort(covers);
    for (const Triangle& cover : covers) {
        const Box column = column_round(bounds_of(cover), 0, -kHuge, kHuge);
        rest.clear();
        for (Part& part : parts) {
            const Polygon outline = meet(column, part.bounds) ? within_step(*part.triangle, cover) : Polygon();
            add_uncovered(std::move(part), plane_of(cover), outline, rest);
        }
        parts.swap(rest);
    }
    return parts;
}

}  // namespace navbake::annotate
