#include "pipeline/bake.hpp"

#include <fmt/core.h>

#include "annotate/join_marks.hpp"
#include "blob/write.hpp"
#include "blob/zones.hpp"
#include "hull/hull.hpp"
#include "pipeline/sources.hpp"
#include "pipeline/stages.hpp"

namespace navbake::pipeline {
namespace {

/// Renames the axes of everything in the scene. `scene.up` goes on naming the input's axis.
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

blob::Model model_of(const scene::Scene& scene, const Settings& settings) {
    blob::Model model{.up = scene.up, .settings = to_toml(settings), .areas = {}};
    for (const std::string& name : scene.areas) {
        const auto cost = settings.area_costs.find(name);
        model.areas.push_back({name, cost == settings.area_costs.end() ? 1.0F : float(cost->second)});
    }
    model.volumes = blob::area_volumes_of(scene.area_volumes);
    if (settings.part) {
        model.parts.push_back({.shape = 0});
        blob::Shape& shape = model.shapes.emplace_back(blob::Shape{scene.triangles, scene.triangle_areas});
        shape.hollow = settings.hollow;
        for (const scene::Object& object : scene.objects) shape.object_starts.push_back(object.first);
        for (const scene::Volume& volume : scene.blocked_volumes) shape.volumes.push_back({volume.triangles});
        for (const scene::Volume& volume : scene.area_volumes) shape.volumes.push_back({volume.triangles, volume.area});
    }
    return model;
}

void bake_scene(scene::Scene scene, const BakeRequest& request, Baked& baked) {
    BakeContext context(request, baked);
    if (request.hull) baked.hull = context.stage("hull", [&] { return hull::collision_hull(scene, baked.warnings); });
    if (!scene.cutters.empty()) context.stage("csg", [&] { hull::apply_cutters(scene); });
    turn_y_up(scene);
    sort_volumes(scene);
    if (const ShowStage show = context.viewer("", scene.up)) show("collision", {scene.triangles});

    blob::Model model = model_of(scene, request.settings);
    const std::size_t in_input_axes = baked.warnings.size();
    model.layers = bake_layers(scene, request.settings, context);
    std::ranges::copy(annotate::unused_volumes(model), std::back_inserter(baked.warnings));
    for (std::size_t i = in_input_axes; i < baked.warnings.size(); ++i) {
        if (auto& position = baked.warnings[i].position) position = from_y_up(*position, scene.up);
    }
    model.notes = notes_of(baked, scene.up);
    baked.blob = context.stage("write", [&] { return blob::write(model); });
}

}  // namespace

Baked bake(const BakeRequest& request) {
    if (request.merge) return merge_assembly(request);
    Baked baked;
    scene::Scene scene = BakeContext(request, baked).stage("import", [&] { return read_scene(request, baked); });
    baked.triangles = scene.triangles.size();
    try {
        bake_scene(std::move(scene), request, baked);
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", request.inputs.front().string(), error.what()));
    }
    return baked;
}

}  // namespace navbake::pipeline
