#include "geometry/distance.hpp"
#include "geometry/polygon.hpp"
#include "geometry/triangle_tree.hpp"
#include "hull/hull.hpp"
#include "hull/operands.hpp"
#include "voxel/solids.hpp"

namespace navbake::hull {
namespace {

/// Metres. Small enough that the change to a wall is of no account to any agent.
constexpr double kGrowth = 4 * tolerance::kContact;

/// Removes from open art what lies inside a closed cutter. Each triangle is split by the planes of the cutter's faces
/// that it may cross, after which every fragment is wholly inside or wholly outside.
std::vector<Triangle> trim(std::span<const Triangle> art, std::span<const Triangle> cutter) {
    const Box reach = bounds_of(cutter).grown(kGrowth * 2);
    std::vector<Triangle> kept;
    for (const Triangle& triangle : art) {
        if (!bounds_of(triangle).touches(reach)) {
            kept.push_back(triangle);
            continue;
        }
        std::vector<Polygon> fragments{Polygon(triangle)};
        for (const Triangle& face : cutter) {
            const Vec3 normal = normalized(area_normal(face));
            const Plane plane{normal, dot(normal, face[0])};
            const auto beyond = [](const Polygon& polygon, const Plane& side) {
                return std::any_of(polygon.begin(), polygon.end(),
                                   [&](Vec3 p) { return side.excess(p) > tolerance::kArithmetic; });
            };
            for (std::size_t i = 0, count = fragments.size(); i < count; ++i) {
                if (!fragments[i].bounds().touches(bounds_of(face).grown(kGrowth))) continue;
                if (!beyond(fragments[i], plane) || !beyond(fragments[i], plane.flipped())) continue;
                fragments.push_back(fragments[i]);
                fragments[i].clip(plane);
                fragments.back().clip(plane.flipped());
            }
        }
        // Probing just behind a fragment removes a wall that the cutter ends flush with, but keeps the floor it stands
        // on.
        std::vector<Vec3> probes;
        probes.reserve(fragments.size());
        for (const Polygon& fragment : fragments)
            probes.push_back(fragment.centre() - normalized(area_normal(triangle)) * kGrowth);
        const std::vector<bool> inside = voxel::inside_shell(cutter, probes);
        if (std::find(inside.begin(), inside.end(), true) == inside.end()) {
            kept.push_back(triangle);
            continue;
        }
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            for (int k = 1; !inside[i] && k + 1 < fragments[i].size(); ++k)
                kept.push_back({fragments[i][0], fragments[i][k], fragments[i][k + 1]});
        }
    }
    return kept;
}

std::vector<Triangle> cut_object(std::span<const Triangle> object, std::span<const scene::Volume* const> cutters) {
    Operands body, tools;
    body.add(object);
    for (const scene::Volume* cutter : cutters) tools.add(cutter->triangles);

    std::vector<Triangle> result = std::move(body.art), cut;
    for (const IndexedMesh& solid : body.solids) {
        std::vector<Triangle> triangles = triangles_of(solid);
        const Box bounds = bounds_of(triangles);
        if (!tools.art.empty()) {  // without a sound cutter the opening cannot be lined
            result.insert(result.end(), triangles.begin(), triangles.end());
            continue;
        }
        if (std::any_of(cutters.begin(), cutters.end(),
                        [&](const scene::Volume* c) { return bounds_of(c->triangles).touches(bounds); })) {
            triangles = robust_csg({&solid, 1}, tools.solids, kGrowth);
        }
        cut.insert(cut.end(), triangles.begin(), triangles.end());
    }
    for (const scene::Volume* cutter : cutters) result = trim(result, cutter->triangles);
    result.insert(result.end(), cut.begin(), cut.end());
    return result;
}

}  // namespace

void apply_cutters(scene::Scene& scene) {
    std::vector<Box> cutter_bounds;
    cutter_bounds.reserve(scene.cutters.size());
    for (const scene::Volume& cutter : scene.cutters) cutter_bounds.push_back(bounds_of(cutter.triangles));

    std::vector<Triangle> triangles;
    std::vector<scene::AreaId> areas;
    for (scene::Object& object : scene.objects) {
        const auto own = std::span(scene.triangles).subspan(object.first, object.count);
        const auto own_areas = std::span(scene.triangle_areas).subspan(object.first, object.count);
        const Box bounds = bounds_of(own);
        std::vector<const scene::Volume*> touching;
        for (std::size_t i = 0; i < cutter_bounds.size(); ++i) {
            if (cutter_bounds[i].touches(bounds)) touching.push_back(&scene.cutters[i]);
        }

        object.first = static_cast<std::uint32_t>(triangles.size());
        if (touching.empty()) {
            triangles.insert(triangles.end(), own.begin(), own.end());
            areas.insert(areas.end(), own_areas.begin(), own_areas.end());
            continue;
        }
        // A fragment keeps the area type of the triangle that it lies on.
        const TriangleTree before(own);
        for (const Triangle& triangle : cut_object(own, touching)) {
            const Vec3 centre = (triangle[0] + triangle[1] + triangle[2]) / 3;
            scene::AreaId area = 0;
            before.for_each(Box{centre, centre}.grown(kGrowth), [&](std::uint32_t i) {
                if (distance(closest_on_triangle(own[i], centre), centre) < kGrowth)
                    area = std::max(area, own_areas[i]);
            });
            triangles.push_back(triangle);
            areas.push_back(area);
        }
        object.count = static_cast<std::uint32_t>(triangles.size()) - object.first;
    }
    scene.triangles = std::move(triangles);
    scene.triangle_areas = std::move(areas);
    scene.cutters.clear();
}

}  // namespace navbake::hull
