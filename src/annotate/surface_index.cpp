#include "annotate/surface_index.hpp"

#include "format/detail_mesh.hpp"
#include "geometry/footprint.hpp"

namespace navbake::annotate {

Polygon SurfaceTriangle::part_near(const Polygon& shape, double reach) const {
    const auto is_near = [&](Vec3 p) {
        const double most = std::max({sides[0].excess(p), sides[1].excess(p), sides[2].excess(p)});
        if (most <= 0 || most >= reach) return most < reach;
        // Beside an edge, the distance is that from its side.
        for (int k = 0; k < 3; ++k) {
            const Vec3 from = flat(p - corners[k]), to = flat(p - corners[(k + 1) % 3]), along = from - to;
            if (length_squared(from) < reach * reach) return true;
            if (sides[k].excess(p) > 0 && dot(from, along) >= 0 && dot(to, along) <= 0) return true;
        }
        return false;
    };
    if (std::ranges::all_of(shape, is_near)) return shape;
    Polygon part = part_in(column_round(bounds, reach, -kHuge, kHuge), shape);
    for (const Plane& side : sides) part.clip({side.normal, side.offset + reach});
    // That leaves too much beside the corners.
    for (const Vec3& corner : corners) {
        for (const Vec3& p : Polygon(part)) {
            const Vec3 out = flat(p - corner);
            const auto is_behind = [&](Vec3 other) { return dot(other - corner, out) <= 0; };
            if (length_squared(out) > reach * reach && std::ranges::all_of(corners, is_behind))
                part.clip({out, dot(out, corner) + reach * length(out)});
        }
    }

    if (part.empty() || std::ranges::any_of(part, is_near)) return part;
    return footprint_distance(part, Polygon(corners)) < reach ? part : Polygon();
}

Vec3 SurfaceTriangle::closest_point(Vec3 p) const { return closest_from_above({&corners, 1}, p); }

SurfaceIndex::SurfaceIndex(const Squares& squares, std::size_t square)
    : layer(squares.layer), bounds(squares.bounds(square)) {
    const auto side = [&](Vec3 from, Vec3 to) {
        const Vec3 out = normalized({from.z - to.z, 0, to.x - from.x});
        return Plane{out, dot(out, from)};
    };
    const Box near = squares.surface_bounds(square);
    std::vector<Box> boxes;
    for (const RegionId polygon : squares.polygons(square)) {
        const format::DetailMesh surface(layer.region(polygon));
        for (const DetailTriangle& points : surface.triangles()) {
            const Triangle corners = surface.triangle(points);
            const Vec3 normal = area_normal(corners);
            if (normal.y <= tolerance::kArea || !near.touches(bounds_of(corners))) continue;
            const Vec3 up = normal / normal.y;
            boxes.push_back(bounds_of(corners));
            triangles_.push_back(
                {.bounds = boxes.back(),
                 .corners = corners,
                 .sides = {side(corners[0], corners[1]), side(corners[1], corners[2]), side(corners[2], corners[0])},
                 .plane = {up, dot(up, corners[0])},
                 .gradient = length(flat(up)),
                 .polygon = polygon,
                 .summit = squares.summit(polygon)});
        }
    }
    tree_ = BoxTree<double>(boxes);
}

void SurfaceIndex::find(const Box& box, std::vector<const SurfaceTriangle*>& found) const {
    found.clear();
    std::ignore = any_of(box, [&](const SurfaceTriangle& triangle) {
        found.push_back(&triangle);
        return false;
    });
}

bool SurfaceIndex::find_few(const Box& box, std::vector<const SurfaceTriangle*>& found) const {
    constexpr std::size_t kMostInList = 96;
    found.clear();
    return !any_of(box, [&](const SurfaceTriangle& triangle) {
        found.push_back(&triangle);
        return found.size() > kMostInList;
    });
}

}  // namespace navbake::annotate
