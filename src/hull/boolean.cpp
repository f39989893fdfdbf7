#include "hull/boolean.hpp"

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/corefinement.h>
#include <CGAL/Polygon_mesh_processing/polygon_soup_to_polygon_mesh.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <CGAL/Surface_mesh.h>

namespace navbake::hull {
namespace {

namespace pmp = CGAL::Polygon_mesh_processing;
using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Mesh = CGAL::Surface_mesh<Kernel::Point_3>;

Mesh exact_mesh(const IndexedMesh& mesh) {
    std::vector<Kernel::Point_3> points;
    points.reserve(mesh.vertices.size());
    for (const Vec3& p : mesh.vertices) points.emplace_back(p.x, p.y, p.z);
    Mesh result;
    pmp::polygon_soup_to_polygon_mesh(points, mesh.faces, result);
    return result;
}

/// One entry point for both operations, so that the corefinement is compiled once.
std::optional<Mesh> boolean(Mesh a, Mesh b, pmp::Corefinement::Boolean_operation_type operation) {
    Mesh result;
#if CGAL_VERSION_MAJOR >= 6
    std::array<std::optional<Mesh*>, 4> outputs;
#else
    std::array<boost::optional<Mesh*>, 4> outputs;
#endif
    outputs[operation] = &result;
    try {
        const auto done = pmp::corefine_and_compute_boolean_operations(
            a, b, outputs, CGAL::parameters::throw_on_self_intersection(true));
        if (done[operation]) return result;
    } catch (const pmp::Corefinement::Self_intersection_exception&) {
        return std::nullopt;
    }
    return std::nullopt;
}

/// A tree of unions keeps both operands small for as long as it can.
std::optional<Mesh> unite(std::span<const IndexedMesh> solids) {
    if (solids.size() == 1) return exact_mesh(solids[0]);
    std::optional<Mesh> a = unite(solids.first(solids.size() / 2)), b = unite(solids.subspan(solids.size() / 2));
    if (!a || !b) return std::nullopt;
    return boolean(std::move(*a), std::move(*b), pmp::Corefinement::UNION);
}

}  // namespace

bool is_sound_solid(const IndexedMesh& mesh) {
    if (!(signed_volume(triangles_of(mesh)) > 0) || !pmp::is_polygon_soup_a_polygon_mesh(mesh.faces)) return false;
    const Mesh exact = exact_mesh(mesh);
    return CGAL::is_closed(exact) && !pmp::does_self_intersect(exact);
}

std::optional<std::vector<Triangle>> combine(std::span<const IndexedMesh> solids,
                                             std::span<const IndexedMesh> cutters) {
    std::vector<Triangle> triangles;
    if (solids.empty()) return triangles;
    std::optional<Mesh> result = unite(solids);
    if (result && !cutters.empty()) {
        std::optional<Mesh> removed = unite(cutters);
        if (!removed) return std::nullopt;
        result = boolean(std::move(*result), std::move(*removed), pmp::Corefinement::TM1_MINUS_TM2);
    }
    if (!result) return std::nullopt;

    for (const auto face : result->faces()) {
        Vec3* corner = triangles.emplace_back().data();
        for (const auto vertex : CGAL::vertices_around_face(result->halfedge(face), *result)) {
            // A lazy number's approximation depends on what was asked of it before; its exact value does not.
            const auto& p = CGAL::exact(result->point(vertex));
            *corner++ = {CGAL::to_double(p.x()), CGAL::to_double(p.y()), CGAL::to_double(p.z())};
        }
    }
    return triangles;
}

}  // namespace navbake::hull
