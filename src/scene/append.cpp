#include <iterator>

#include "scene/area_types.hpp"
#include "scene/import.hpp"
#include "scene/limits.hpp"

namespace navbake::scene {
namespace {

void append_as_named(Scene& whole, const Scene& part, const Transform& placement) {
    add_area_types(whole, part.areas);
    std::vector<AreaId> ids;
    ids.reserve(part.areas.size());
    for (const std::string& type : part.areas) ids.push_back(area_id(whole, type));

    for (Object object : part.objects) {
        object.first += static_cast<std::uint32_t>(whole.triangles.size());
        whole.objects.push_back(std::move(object));
    }
    for (const Triangle& triangle : part.triangles) whole.triangles.push_back(placement(triangle));
    for (const AreaId area : part.triangle_areas) whole.triangle_areas.push_back(ids[area]);

    for (const auto volumes : {&Scene::cutters, &Scene::blocked_volumes, &Scene::area_volumes}) {
        for (Volume volume : part.*volumes) {
            for (Triangle& triangle : volume.triangles) triangle = placement(triangle);
            volume.area = ids[volume.area];
            (whole.*volumes).push_back(std::move(volume));
        }
    }
    for (const Vec3& seed : part.seeds) whole.seeds.push_back(placement(seed));
    for (const Link& link : part.links) {
        whole.links.push_back({link.name, placement(link.from), placement(link.to), link.two_way, ids[link.area]});
    }
}

}  // namespace

void append(Scene& whole, const Scene& part, const Transform& placement) {
    if (part.voxel_map || (whole.voxel_map && !part.triangles.empty())) {
        throw Error(Exit::bad_input, "a voxel map cannot be joined with other input; bake it alone");
    }
    kTriangles.check(whole.triangles.size() + part.triangles.size());
    if (!needs_folding(whole, part)) return append_as_named(whole, part, placement);

    Scene folded = part;
    fold_numbered_types(folded);
    fold_numbered_types(whole);
    append_as_named(whole, folded, placement);
}

}  // namespace navbake::scene
