#include "scene/area_types.hpp"

#include <algorithm>
#include <set>

#include "scene/limits.hpp"
#include "scene/names.hpp"

namespace navbake::scene {
namespace {

/// `types` must hold each type that is in use.
void replace_types(Scene& scene, std::set<std::string> types) {
    const std::vector<std::string> old = scene.areas;
    types.erase(old.front());
    kAreaTypes.check(types.size() + 1);
    scene.areas.resize(1);
    scene.areas.insert(scene.areas.end(), types.begin(), types.end());
    if (scene.areas == old) return;

    std::vector<AreaId> ids;
    ids.reserve(old.size());
    for (const std::string& type : old) ids.push_back(area_id(scene, type));
    for (AreaId& area : scene.triangle_areas) area = ids[area];
    for (Volume& volume : scene.area_volumes) volume.area = ids[volume.area];
    for (Link& link : scene.links) link.area = ids[link.area];
}

/// Where a volume's own name starts, after those of its parts.
std::size_t own_name_at(const Volume& volume) { return volume.name.rfind('/') + 1; }

bool has_folded(const Scene& scene, std::string_view type) {
    const std::string_view family = family_of(type);
    if (family == type || std::ranges::count(scene.areas, family) == 0) return false;
    return std::ranges::any_of(scene.area_volumes, [&](const Volume& volume) {
        const std::string_view name = std::string_view(volume.name).substr(own_name_at(volume));
        return scene.areas[volume.area] == family && name != family && family_of(name) == family;
    });
}

}  // namespace

std::string_view family_of(std::string_view type) { return unnumbered(type).empty() ? type : unnumbered(type); }

std::string type_named_by(std::string_view volume) {
    return meaning_of(SceneNode{.name = std::string("nav_area_").append(volume)}).area;
}

AreaId area_id(const Scene& scene, std::string_view type) {
    const auto found = std::ranges::find(scene.areas, type);
    return found == scene.areas.end() ? 0 : static_cast<AreaId>(found - scene.areas.begin());
}

void add_area_types(Scene& scene, std::vector<std::string> types) {
    types.insert(types.end(), scene.areas.begin(), scene.areas.end());
    replace_types(scene, {types.begin(), types.end()});
}

void fold_numbered_types(Scene& scene) {
    if (std::ranges::all_of(scene.areas, [](const std::string& type) { return family_of(type) == type; })) return;
    std::set<std::string> kept;
    for (const AreaId area : std::set(scene.triangle_areas.begin(), scene.triangle_areas.end()))
        kept.insert(scene.areas[area]);
    for (const Link& link : scene.links) kept.insert(scene.areas[link.area]);

    std::vector<std::string> types;
    for (Volume& volume : scene.area_volumes) {
        const std::string& type = scene.areas[volume.area];
        types.emplace_back(kept.contains(type) ? type : family_of(type));
        if (types.back() != type) volume.name.replace(own_name_at(volume), std::string::npos, type);
    }
    kept.insert(types.begin(), types.end());
    replace_types(scene, kept);
    for (std::size_t i = 0; i < types.size(); ++i) scene.area_volumes[i].area = area_id(scene, types[i]);
}

bool needs_folding(const Scene& a, const Scene& b) {
    std::set<std::string> types(a.areas.begin(), a.areas.end());
    types.insert(b.areas.begin(), b.areas.end());
    return types.size() > kAreaTypes.most ||
           std::ranges::any_of(a.areas, [&](const std::string& type) { return has_folded(b, type); }) ||
           std::ranges::any_of(b.areas, [&](const std::string& type) { return has_folded(a, type); });
}

}  // namespace navbake::scene
