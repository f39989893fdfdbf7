#include "annotate/surface_index.hpp"

#include "format/detail_mesh.hpp"
#include "geometry/footprint.hpp"

namespace navbake::annotate {

Polygon SurfaceTriangle::part_near(const Polygon& shape, double reach) const {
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
    const auto is_near = [&](Vec3 p) { return flat_distance(closest_point(p), p) < reach; };
    if (part.empty() || std::ranges::any_of(part, is_near)) return part;
    return footprint_distance(part, Polygon(corners)) < reach ? part : Polygon();
}

Vec3 SurfaceTriangle::closest_point(Vec3 p) const { return closest_from_above({&corners, 1}, p); }

SurfaceIndex::SurfaceIndex(const format::Layer& walk_layer) : layer(walk_layer) {
    std::size_t count = 0;
    layer.for_each_region(
        [&](const format::Region& region) { count += format::DetailMesh(region).triangles().size(); });
    triangles_.reserve(count);
    std::vector<Box> boxes;
    boxes.reserve(count);
    layer.for_each_region([&](const format::Region& region) {
        const format::DetailMesh surface(region);
        for (const DetailTriangle& points : surface.triangles()) {
            const Triangle corners = surface.triangle(points);
            if (area_normal(corners).y <= tolerance::kArea) continue;
            const auto side = [&](Vec3 from, Vec3 to) {
                const Vec3 out = normalized({from.z - to.z, 0, to.x - from.x});
                return Plane{out, dot(out, from)};
            };
            const Vec3 up = area_normal(corners) / area_normal(corners).y;
            boxes.push_back(bounds_of(corners));
            triangles_.push_back(
                {boxes.back(),
                 corners,
                 {side(corners[0], corners[1]), side(corners[1], corners[2]), side(corners[2], corners[0])},
                 {up, dot(up, corners[0])},
                 length(flat(up)),
                 region.id()});
        }
    });
    tree_ = BoxTree<double>(boxes);
}

void SurfaceIndex::find(const Box& box, std::vector<const SurfaceTriangle*>& found) const {
    found.clear();
    tree_.for_each(box, [&](std::uint32_t index) { found.push_back(&triangles_[index]); });
}

bool SurfaceIndex::find_few(const Box& box, std::vector<const SurfaceTriangle*>& found) const {
    constexpr std::size_t kMostInList = 96;
    found.clear();
    return !any_of(box, [&](const SurfaceTriangle& triangle) {
        found.push_back(&triangle);
        return found.size() > kMostInList;
    });
}

std::vector<SourceMesh> SurfaceIndex::batches_of(std::span<const SourceMesh> source) {
    constexpr std::size_t kBatch = 1024;
    std::vector<SourceMesh> batches;
    for (const SourceMesh& mesh : source) {
        for (std::size_t first = 0; first < mesh.triangles.size(); first += kBatch)
            batches.push_back(
                {mesh.triangles.subspan(first, std::min(kBatch, mesh.triangles.size() - first)), mesh.to_layer});
    }
    return batches;
}

}  // namespace navbake::annotate
