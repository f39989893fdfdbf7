#include "walk/links/link_surface.hpp"

namespace navbake::walk {
namespace {

LinkSurface::Polygons in_metres(const PolyMesh& mesh, const GridSettings& grid) {
    LinkSurface::Polygons polygons;
    for (const Poly& poly : mesh.polys) {
        Polygon outline = mesh.outline(poly);
        for (Vec3& corner : outline) corner = grid.to_metres(corner);
        polygons.outlines.add(outline.corners());
        for (const Triangle& t : mesh.surface(poly))
            polygons.detail.items.push_back({grid.to_metres(t[0]), grid.to_metres(t[1]), grid.to_metres(t[2])});
        polygons.detail.close();
        for (int edge = 0; edge < outline.size(); ++edge) {
            if (poly.neighbours[edge] == kNone) polygons.walls.items.push_back({outline[edge], outline.after(edge)});
        }
        polygons.walls.close();
    }
    return polygons;
}

}  // namespace

LinkSurface::LinkSurface(Polygons polygons) : polygons_(std::move(polygons)) {
    std::vector<Box> bounds;
    for (std::uint32_t poly = 0; poly < size(); ++poly) {
        if (polygons_.detail[poly].empty()) continue;
        existing_.push_back(poly);
        bounds.push_back(bounds_of(polygons_.detail[poly]));
    }
    tree_ = BoxTree<double>(bounds);
}

LinkSurface::LinkSurface(const PolyMesh& mesh, const GridSettings& grid) : LinkSurface(in_metres(mesh, grid)) {}

}  // namespace navbake::walk
