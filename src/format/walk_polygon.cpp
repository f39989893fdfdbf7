#include "format/walk_polygon.hpp"

#include "format/detail_mesh.hpp"
#include "geometry/distance.hpp"

namespace navbake::format {

int WalkPolygon::triangle_count() const { return int(DetailMesh(region_).triangles().size()); }

Triangle WalkPolygon::triangle(int index) const {
    const DetailMesh surface(region_);
    return surface.triangle(surface.triangles()[index]);
}

Vec3 WalkPolygon::drop(Vec3 p) const { return {p.x, DetailMesh(region_).height_at(p), p.z}; }

Vec3 WalkPolygon::closest_point(Vec3 p) const {
    if (contains(p)) return drop(p);
    Vec3 best = flat(outline_[0]);
    for (int edge = 0; edge < outline_.size(); ++edge) {
        const Vec3 candidate = closest_on_flat_segment(outline_[edge], outline_.after(edge), p);
        if (length_squared(candidate - flat(p)) < length_squared(best - flat(p))) best = candidate;
    }
    return drop(best);
}

}  // namespace navbake::format
