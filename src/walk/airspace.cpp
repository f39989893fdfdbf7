#include "walk/airspace.hpp"

#include "geometry/distance.hpp"

namespace navbake::walk {
namespace {

std::vector<Triangle> obstacles_of(const scene::Scene& scene) {
    std::vector<Triangle> triangles = scene.triangles;
    for (const scene::Volume& volume : scene.blocked_volumes) {
        triangles.insert(triangles.end(), volume.triangles.begin(), volume.triangles.end());
    }
    return triangles;
}

/// For a polygon of either winding.
bool surrounds(const Polygon& polygon, Vec3 p) {
    bool inside = false;
    for (int i = 0; i < polygon.size(); ++i) {
        const Vec3 a = polygon[i], b = polygon.after(i);
        if ((a.z <= p.z) != (b.z <= p.z) && p.x < a.x + (b.x - a.x) * (p.z - a.z) / (b.z - a.z)) inside = !inside;
    }
    return inside;
}

bool come_within(const Polygon& a, const Polygon& b, double radius) {
    for (int i = 0; i < a.size(); ++i) {
        for (int j = 0; j < b.size(); ++j) {
            if (segment_distance(flat(a[i]), flat(a.after(i)), flat(b[j]), flat(b.after(j))) < radius) return true;
        }
    }
    return surrounds(a, b[0]) || surrounds(b, a[0]);
}

}  // namespace

Airspace::Airspace(const scene::Scene& scene) : triangles_(obstacles_of(scene)), tree_(triangles_) {}

bool Airspace::is_clear(std::span<const Vec3> polygon, Heights band, double radius) const {
    const Polygon footprint(polygon);
    Box box = footprint.bounds().grown(radius);
    box.lo.y = band.lo;
    box.hi.y = band.hi;
    bool clear = true;
    tree_.for_each(box, [&](std::uint32_t index) {
        if (!clear) return;
        Polygon part(triangles_[index]);
        part.clip({{0, -1, 0}, -band.lo});
        part.clip({{0, 1, 0}, band.hi});
        clear = part.empty() || !come_within(footprint, part, radius);
    });
    return clear;
}

}  // namespace navbake::walk
