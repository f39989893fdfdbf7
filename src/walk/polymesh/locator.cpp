#include "walk/polymesh/poly_mesh.hpp"

#include "geometry/footprint.hpp"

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
    return grid_.to_metres(closest_from_above(mesh_.surface(mesh_.polys[poly]), grid_.to_grid(p)));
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
