#include "pipeline/bake.hpp"

#include <fmt/core.h>

#include "blob/layer_shapes.hpp"
#include "blob/write.hpp"
#include "hull/hull.hpp"
#include "pipeline/costs.hpp"
#include "pipeline/markup/unused_volumes.hpp"
#include "pipeline/plan/slicer.hpp"
#include "pipeline/sector_files.hpp"
#include "pipeline/sources.hpp"
#include "pipeline/stages.hpp"

namespace navbake::pipeline {
namespace {

void subtract_cutters(AgentScenes& scenes, BakeContext& context) {
    const auto subtract = [&](scene::Scene& scene) {
        if (!scene.cutters.empty()) context.stage("csg", [&] { hull::apply_cutters(scene); });
    };
    subtract(scenes.common.scene);
    for (auto& [name, own] : scenes.own) subtract(own.scene);
}

void embed_collision(blob::Model& model, const AgentScenes& scenes, const Settings& settings) {
    std::vector<blob::Shape> of_layers;
    for (const blob::Layer& layer : model.layers) {
        if (layer.kind == LayerKind::graph || scenes.own.empty()) continue;
        of_layers.push_back(shape_of(scenes.of(settings.agent_of(layer.name)).scene, settings.hollow));
    }
    blob::add_part(model, "", shape_of(scenes.common.scene, settings.hollow), std::move(of_layers));
}

}  // namespace

void bake_scenes(AgentScenes scenes, const BakeRequest& request, Baked& baked) {
    const Settings& settings = request.settings;
    const scene::Scene& scene = scenes.common.scene;
    BakeContext context(request, baked);
    if (request.hull) baked.hull = context.stage("hull", [&] { return hull::collision_hull(scene, baked.warnings); });
    subtract_cutters(scenes, context);
    to_layer_space(scenes);
    if (request.sector) check_sector_count(*request.sector, settings, scene);
    if (const ShowStage show = context.viewer("", scene.up)) show("collision", {scene.triangles});

    blob::Model model = model_of(scene);
    model.settings = to_toml(settings);
    const std::size_t in_input_axes = baked.warnings.size();
    model.layers = bake_layers(scenes, settings, context);
    if (settings.part) embed_collision(model, scenes, settings);
    set_costs(model, scenes, settings, baked.matches);
    if (!request.window) warn_of_unused_volumes(model, scene, bounds_of(scene.triangles), settings, baked.warnings);
    for (std::size_t i = in_input_axes; i < baked.warnings.size(); ++i) {
        if (auto& position = baked.warnings[i].position) position = from_y_up(*position, scene.up);
    }
    model.notes = notes_of(baked, scene.up);
    baked.blob = context.stage("write", [&] { return blob::write(model); });
    if (request.sector)
        baked.sectors = context.stage("sectors", [&] { return cut_into_sectors(baked.blob, *request.sector); });
}

Baked bake(const BakeRequest& request) {
    if (request.merge) return merge_assembly(request);
    if (request.sector) check_sector_size(*request.sector, request.settings);
    if (request.apart) return bake_apart(request);
    Baked baked;
    AgentScenes scenes = BakeContext(request, baked).stage("import", [&] { return read_scenes(request, baked); });
    baked.triangles = scenes.common.scene.triangles.size();
    try {
        bake_scenes(std::move(scenes), request, baked);
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", request.inputs.front().string(), error.what()));
    }
    return baked;
}

}  // namespace navbake::pipeline
