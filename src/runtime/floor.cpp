#include "runtime/floor.hpp"

#include "geometry/distance.hpp"
#include "runtime/surface.hpp"

namespace navbake::runtime {

int Floor::triangle_count() const { return int(Surface(region_).triangles().size()); }

Triangle Floor::triangle(int index) const {
    const Surface surface(region_);
    return surface.triangle(surface.triangles()[index]);
}

Vec3 Floor::drop(Vec3 p) const { return {p.x, Surface(region_).height_at(p), p.z}; }

Vec3 Floor::closest_point(Vec3 p) const {
    if (contains(p)) return drop(p);
    Vec3 best = flat(outline_[0]);
    for (int edge = 0; edge < outline_.size(); ++edge) {
        const Vec3 candidate = closest_on_segment(flat(outline_[edge]), flat(outline_.after(edge)), flat(p));
        if (length_squared(candidate - flat(p)) < length_squared(best - flat(p))) best = candidate;
    }
    return drop(best);
}

}  // namespace navbake::runtime
