#include "walk/finder.hpp"

#include "geometry/distance.hpp"

namespace navbake::walk {

Finder::Finder(const Mesh& mesh, const Gait& gait) : mesh_(mesh), gait_(gait) {
    std::vector<Box> boxes;
    boxes.reserve(mesh.facets.size());
    for (const Facet& facet : mesh.facets) {
        Box box = mesh.outline(facet).bounds();
        for (const DetailPoint& point : facet.detail_points) box.add(point.at);
        boxes.push_back({gait.to_metres(box.lo), gait.to_metres(box.hi)});
    }
    tree_ = BoxTree<double>(boxes);
}

Vec3 Finder::closest(std::uint32_t facet, Vec3 p) const {
    p = flat(gait_.to_grid(p));
    Vec3 best;
    double nearest = kHuge;
    for (const Triangle& t : mesh_.surface(mesh_.facets[facet])) {
        const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]);
        if (std::min({a, b, c}) >= 0 && a + b + c > tolerance::kLatticeArea) {
            return gait_.to_metres({p.x, (a * t[0].y + b * t[1].y + c * t[2].y) / (a + b + c), p.z});
        }
        for (int k = 0; k < 3; ++k) {
            const Vec3 from = t[k], to = t[(k + 1) % 3],
                       on_edge = lerp(from, to, closest_fraction(flat(from), flat(to), p));
            const double squared = length_squared(flat(on_edge) - p);
            if (squared < nearest) {
                nearest = squared;
                best = on_edge;
            }
        }
    }
    return gait_.to_metres(best);
}

std::optional<Spot> Finder::under(Vec3 marker) const {
    const double sideways = gait_.height + gait_.clearance * gait_.dot;
    const Box range{marker - Vec3{sideways, 2 * gait_.height, sideways},
                    marker + Vec3{sideways, gait_.height, sideways}};
    std::optional<Spot> best;
    double least = kHuge;
    tree_.for_each(range, [&](std::uint32_t facet) {
        const Vec3 at = closest(facet, marker);
        // A marker at eye level is nearer to the storey above than to its own.
        const double cost =
            flat_distance(marker, at) + (at.y > marker.y ? 4 * (at.y - marker.y) : (marker.y - at.y) / 4);
        if (range.contains(at) && (cost < least || (cost == least && facet < best->facet))) {
            least = cost;
            best = {facet, at};
        }
    });
    return best;
}

}  // namespace navbake::walk
