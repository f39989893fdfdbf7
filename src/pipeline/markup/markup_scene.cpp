#include "pipeline/markup/markup_scene.hpp"

#include <fmt/core.h>

#include "scene/area_types.hpp"

namespace navbake::pipeline {
namespace {

/// In metres: what a box gets along an axis where it has no size.
constexpr double kSheetThickness = 0.01;

std::vector<Triangle> triangles_of(const MarkupVolume& volume) {
    Vec3 size = volume.box.size();
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] == 0) size[axis] = kSheetThickness;
    }
    const Transform placement = Transform::translation(volume.box.centre()) * volume.rotation;
    std::vector<Triangle> triangles = box_triangles({-size / 2, size / 2});
    for (Triangle& triangle : triangles) triangle = placement(triangle);
    return triangles;
}

MarkedScene scene_of(const MarkupVolume& volume) {
    MarkedScene marked;
    scene::Scene& scene = marked.scene;
    if (volume.area.empty()) {
        scene.blocked_volumes.push_back({volume.name.empty() ? "blocked" : volume.name, triangles_of(volume)});
        return marked;
    }
    scene::add_area_types(scene, {volume.area});
    scene.area_volumes.push_back({volume.name, triangles_of(volume), scene::area_id(scene, volume.area)});
    if (volume.cost) marked.costs.volumes[volume.name] = *volume.cost;
    return marked;
}

MarkedScene scene_of(const MarkupLink& link) {
    MarkedScene marked;
    scene::Scene& scene = marked.scene;
    scene::add_area_types(scene, {link.area});
    scene.links.push_back({link.name, link.from, link.to, !link.one_way, scene::area_id(scene, link.area)});
    if (link.cost) marked.costs.links[link.name] = *link.cost;
    return marked;
}

void warn_of_unknown_agents(const MarkupEntry& entry, const Settings& settings, Warnings& warnings) {
    for (const std::string& name : entry.agents) {
        if (std::ranges::count(settings.agents, name, &AgentSettings::name) > 0) continue;
        warnings.push_back({fmt::format(
            "the markup '{}' is for the agent '{}', but no [[agent]] has that name; correct it", entry.name, name)});
    }
}

}  // namespace

scene::ImportSettings import_settings_for(const Settings& settings, const AgentSettings* agent) {
    scene::ImportSettings import = settings.import;
    import.is_ground = std::ranges::any_of(settings.agents, &AgentSettings::walks);
    if (agent != nullptr) import.ignore.insert(import.ignore.end(), agent->ignore.begin(), agent->ignore.end());
    return import;
}

MarkedScene markup_scene(const Markup& markup, Axis up, const Settings& settings, const AgentSettings* agent,
                         Baked& baked) {
    MarkedScene result;
    const auto add = [&](const auto& entry) {
        warn_of_unknown_agents(entry, settings, baked.warnings);
        result.differs_by_agent = result.differs_by_agent || !entry.agents.empty();
        if (agent == nullptr || entry.agents.empty() || std::ranges::count(entry.agents, agent->name) > 0)
            append(result, scene_of(entry));
    };
    std::ranges::for_each(markup.volumes, add);
    std::ranges::for_each(markup.links, add);

    const scene::Imported imported = scene::import_additions(markup.files, import_settings_for(settings, agent), up);
    baked.add_inputs(imported);
    baked.matches.add({.globs = imported.matched_globs});
    scene::append(result.scene, imported.scene, {});
    result.scene.up = up;
    return result;
}

MarkedScene assembly_markup_scene(const Markup& markup, Axis up, const Settings& settings, const AgentSettings* agent,
                                  Baked& baked) {
    MarkedScene result = markup_scene(markup, up, settings, agent, baked);
    for (const scene::Volume& cutter : std::exchange(result.scene.cutters, {})) {
        baked.warnings.push_back(
            {fmt::format(
                 "the cutter {} cuts nothing, since it is in the markup of an assembly; move it to that of a part",
                 cutter.name),
             bounds_of(cutter.triangles).centre()});
    }
    return result;
}

void append(MarkedScene& whole, const MarkedScene& part, const Transform& placement, const std::string& prefix) {
    const std::size_t first_volume = whole.scene.area_volumes.size();
    scene::append(whole.scene, part.scene, placement);
    for (scene::Volume& volume : std::span(whole.scene.area_volumes).subspan(first_volume))
        volume.name.insert(0, prefix);
    for (const auto& [name, cost] : part.costs.volumes) whole.costs.volumes[prefix + name] = cost;
    // As in a merge, the first part decides what links of one name cost, and the whole overrules its parts.
    for (const auto& [name, cost] : part.costs.links) {
        if (prefix.empty() || !whole.costs.links.contains(name)) whole.costs.links[name] = cost;
    }
    whole.differs_by_agent = whole.differs_by_agent || part.differs_by_agent;
}

}  // namespace navbake::pipeline
