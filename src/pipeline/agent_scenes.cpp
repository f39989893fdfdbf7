#include "pipeline/agent_scenes.hpp"

#include <numeric>

#include "blob/zones.hpp"
#include "scene/area_types.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

void drop_ignored_links(scene::Scene& scene, const AgentSettings& agent, Matches& matches) {
    std::erase_if(scene.links, [&](const scene::Link& link) {
        bool is_ignored = false;
        for (const std::string& glob : agent.ignore_links) {
            if (!matches_glob(glob, link.name)) continue;
            matches.link_globs.insert(glob);
            is_ignored = true;
        }
        return is_ignored;
    });
}

void turn_y_up(scene::Scene& scene) {
    if (scene.up == Axis::y) return;
    const auto turn_point = [&](Vec3& point) { point = to_y_up(point, scene.up); };
    const auto turn_mesh = [&](std::vector<Triangle>& triangles) {
        for (Triangle& triangle : triangles) std::for_each(triangle.begin(), triangle.end(), turn_point);
    };
    turn_mesh(scene.triangles);
    for (auto* volumes : {&scene.cutters, &scene.blocked_volumes, &scene.area_volumes}) {
        for (scene::Volume& volume : *volumes) turn_mesh(volume.triangles);
    }
    std::for_each(scene.seeds.begin(), scene.seeds.end(), turn_point);
    for (scene::Link& link : scene.links) {
        turn_point(link.from);
        turn_point(link.to);
    }
    if (auto& map = scene.voxel_map) {
        map->size = floor_to_int(to_y_up(to_vec(map->size), scene.up));
        for (Int3& voxel : map->solid) voxel = floor_to_int(to_y_up(to_vec(voxel), scene.up));
    }
}

/// Marks name volumes by their index, which the order of a file must not decide.
void sort_volumes(scene::Scene& scene) {
    std::ranges::stable_sort(scene.area_volumes, {}, [](const scene::Volume& volume) {
        return std::tuple(std::string_view(volume.name), volume.area, bounds_of(volume.triangles));
    });
}

/// A volume is told by its shape and its type, since its name may depend on how many types its scene has.
void share_volumes(scene::Scene& own, const scene::Scene& common) {
    const auto identity = [](const scene::Scene& scene, const scene::Volume& volume) {
        return std::pair(scene::family_of(scene.areas[volume.area]), volume.triangles);
    };
    std::set<std::pair<std::string_view, std::vector<Triangle>>> kept;
    for (const scene::Volume& volume : own.area_volumes) kept.insert(identity(own, volume));
    own.area_volumes = common.area_volumes;
    for (scene::Volume& volume : own.area_volumes) {
        if (!kept.contains(identity(common, volume))) volume.triangles.clear();
    }
}

/// An agent that ignores a hull sees the art instead, which may have a type that `common` lacks.
void share_area_types(scene::Scene& own, std::vector<std::string>& common) {
    std::map<scene::AreaId, scene::AreaId> ids;
    const auto renumber = [&](scene::AreaId& area) {
        if (!ids.contains(area)) {
            const std::size_t index = std::ranges::find(common, own.areas[area]) - common.begin();
            if (index == common.size()) common.push_back(own.areas[area]);
            scene::kAreaTypes.check(common.size());
            ids[area] = scene::AreaId(index);
        }
        area = ids[area];
    };
    std::ranges::for_each(own.triangle_areas, renumber);
    std::ranges::for_each(own.links, renumber, &scene::Link::area);
}

}  // namespace

AgentScenes read_for_agents(std::span<const AgentSettings> agents, const ReadScene& read, Baked& baked) {
    AgentScenes scenes{read(nullptr, baked)};
    for (const AgentSettings& agent : agents) {
        if (agent.ignore.empty() && agent.ignore_links.empty() && !scenes.common.differs_by_agent) continue;
        // Its files and its warnings are those of the common scene.
        Baked again;
        MarkedScene& own = scenes.own[agent.name] = read(&agent, again);
        baked.matches.add(again.matches);
        drop_ignored_links(own.scene, agent, baked.matches);
    }
    return scenes;
}

void to_layer_space(AgentScenes& scenes) {
    scene::Scene& common = scenes.common.scene;
    turn_y_up(common);
    sort_volumes(common);
    for (auto& [name, own] : scenes.own) {
        turn_y_up(own.scene);
        share_volumes(own.scene, common);
        share_area_types(own.scene, common.areas);
    }
    for (auto& [name, own] : scenes.own) own.scene.areas = common.areas;
}

blob::Model model_of(const scene::Scene& scene) {
    blob::Model model{.up = scene.up, .areas = {}, .volumes = blob::area_volumes_of(scene.area_volumes)};
    for (const std::string& name : scene.areas) model.areas.push_back({name});
    return model;
}

blob::Shape shape_of(const scene::Scene& scene, bool hollow) {
    blob::Shape shape{.triangles = scene.triangles, .areas = scene.triangle_areas, .hollow = hollow};
    for (const scene::Object& object : scene.objects) shape.object_starts.push_back(object.first);
    for (const scene::Volume& volume : scene.blocked_volumes) shape.volumes.push_back({volume.triangles});
    for (const scene::Volume& volume : scene.area_volumes) shape.volumes.push_back({volume.triangles, volume.area});
    return shape;
}

}  // namespace navbake::pipeline
