#include "walk/polymesh/poly_mesh.hpp"

#include "geometry/distance.hpp"

namespace navbake::walk {

PolyLocator::PolyLocator(const PolyMesh& mesh, const GridSettings& grid) : mesh_(mesh), grid_(grid) {
    std::vector<Box> boxes;
    boxes.reserve(mesh.polys.size());
    for (const Poly& poly : mesh.polys) {
        const Box box = mesh.bounds(poly);
        boxes.push_back({grid.to_metres(box.lo), grid.to_metres(box.hi)});
    }
    tree_ = BoxTree<double>(boxes);
}

Vec3 PolyLocator::closest(std::uint32_t poly, Vec3 p) const {
    p = flat(grid_.to_grid(p));
    Vec3 best;
    double nearest = kHuge;
    for (const Triangle& t : mesh_.surface(mesh_.polys[poly])) {
        const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]);
        if (std::min({a, b, c}) >= 0 && a + b + c > tolerance::kLatticeArea) {
            return grid_.to_metres({p.x, (a * t[0].y + b * t[1].y + c * t[2].y) / (a + b + c), p.z});
        }
        for (int k = 0; k < 3; ++k) {
            const Vec3 from = t[k], to = t[(k + 1) % 3];
            const Vec3 on_edge = lerp(from, to, closest_fraction(flat(from), flat(to), p));
            const double squared = length_squared(flat(on_edge) - p);
            if (squared < nearest) {
                nearest = squared;
                best = on_edge;
            }
        }
    }
    return grid_.to_metres(best);
}

std::optional<SurfacePoint> PolyLocator::under(Vec3 marker) const {
    const double sideways = grid_.height + grid_.clearance * grid_.sample_size;
    const Box range{marker - Vec3{sideways, 2 * grid_.height, sideways},
                    marker + Vec3{sideways, grid_.height, sideways}};
    std::optional<SurfacePoint> best;
    double least = kHuge;
    tree_.for_each(range, [&](std::uint32_t poly) {
        const Vec3 at = closest(poly, marker);
        // A marker at eye level is nearer to the storey above than to its own.
        const double cost =
            flat_distance(marker, at) + (at.y > marker.y ? 4 * (at.y - marker.y) : (marker.y - at.y) / 4);
        if (range.contains(at) && (cost < least || (cost == least && poly < best->poly))) {
            least = cost;
            best = {poly, at};
        }
    });
    return best;
}

}  // namespace navbake::walk
