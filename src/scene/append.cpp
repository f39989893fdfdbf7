#include <iterator>

#include "scene/import.hpp"
#include "scene/limits.hpp"

namespace navbake::scene {
namespace {

/// The place in `names` of each of `old_names`.
std::vector<AreaId> renumbering(const std::vector<std::string>& old_names, const std::vector<std::string>& names) {
    std::vector<AreaId> ids;
    ids.reserve(old_names.size());
    for (const std::string& name : old_names) {
        ids.push_back(static_cast<AreaId>(std::find(names.begin(), names.end(), name) - names.begin()));
    }
    return ids;
}

void add_area_types(Scene& scene, const std::vector<std::string>& more) {
    std::vector<std::string> names{scene.areas.front()};
    std::set_union(scene.areas.begin() + 1, scene.areas.end(), more.begin() + 1, more.end(), std::back_inserter(names));
    if (names == scene.areas) return;
    kAreaTypes.check(names.size());

    const std::vector<AreaId> ids = renumbering(scene.areas, names);
    for (AreaId& area : scene.triangle_areas) area = ids[area];
    for (Volume& volume : scene.area_volumes) volume.area = ids[volume.area];
    for (Link& link : scene.links) link.area = ids[link.area];
    scene.areas = std::move(names);
}

}  // namespace

void append(Scene& whole, const Scene& part, const Transform& placement) {
    if (whole.voxel_map || part.voxel_map) {
        throw Error(Exit::bad_input, "a voxel map cannot be joined with other input; bake it alone");
    }
    kTriangles.check(whole.triangles.size() + part.triangles.size());
    add_area_types(whole, part.areas);
    const std::vector<AreaId> ids = renumbering(part.areas, whole.areas);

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

}  // namespace navbake::scene
