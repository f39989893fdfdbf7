#include "geometry/distance.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// The crossing-number test, seen from above, for a polygon of either winding.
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

bool is_clear(const TriangleTree& tree, std::span<const Vec3> polygon, HeightRange band, double radius) {
    const Polygon footprint(polygon);
    Box box = footprint.bounds().grown(radius);
    box.lo.y = band.lo;
    box.hi.y = band.hi;
    bool clear = true;
    tree.for_each(box, [&](std::uint32_t index) {
        if (!clear) return;
        Polygon part(tree.triangles()[index]);
        part.clip({{0, -1, 0}, -band.lo});
        part.clip({{0, 1, 0}, band.hi});
        clear = part.empty() || !come_within(footprint, part, radius);
    });
    return clear;
}

}  // namespace navbake::walk
