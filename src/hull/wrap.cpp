#include "hull/wrap.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/alpha_wrap_3.h>

namespace navbake::hull {

std::vector<Triangle> wrap(std::span<const Triangle> triangles, double alpha, double offset) {
    using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
    std::vector<Point> points;
    std::vector<std::array<std::size_t, 3>> faces;
    for (const Triangle& triangle : triangles) {
        if (!(area(triangle) > tolerance::kLooseRatio * offset * offset)) continue;
        faces.push_back({points.size(), points.size() + 1, points.size() + 2});
        for (const Vec3& p : triangle) points.emplace_back(p.x, p.y, p.z);
    }
    if (faces.empty()) return {};

    CGAL::Surface_mesh<Point> mesh;
    CGAL::alpha_wrap_3(points, faces, alpha, offset, mesh);
    std::vector<Triangle> result;
    for (const auto face : mesh.faces()) {
        Vec3* corner = result.emplace_back().data();
        for (const auto vertex : CGAL::vertices_around_face(mesh.halfedge(face), mesh)) {
            *corner++ = {mesh.point(vertex).x(), mesh.point(vertex).y(), mesh.point(vertex).z()};
        }
    }
    return result;
}

}  // namespace navbake::hull
