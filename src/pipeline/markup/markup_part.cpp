#include "pipeline/markup/markup_part.hpp"

#include "blob/layer_shapes.hpp"
#include "blob/link_markers.hpp"

namespace navbake::pipeline {
namespace {

void add_links(blob::Layer& layer, const std::vector<scene::Link>& links) {
    layer.link_markers = blob::link_markers_of(links);
    for (const scene::Link& link : links) layer.link_names.push_back(link.name);
}

}  // namespace

blob::Model markup_part(const AgentScenes& scenes, const Settings& settings, const blob::Model& like) {
    const scene::Scene& common = scenes.common.scene;
    blob::Model model = model_of(common);
    model.areas.front() = like.areas.front();
    std::vector<const scene::Scene*> of_layers;
    for (const blob::Layer& layer : like.layers) {
        const scene::Scene& own = scenes.of(settings.agent_of(layer.name)).scene;
        add_links(model.layers.emplace_back(blob::Layer{layer.name, layer.kind, layer.agent}), own.links);
        if (layer.kind != LayerKind::graph) of_layers.push_back(&own);
    }

    const auto add_part = [&](const std::string& name, const auto& shape_in) {
        std::vector<blob::Shape> shapes;
        shapes.reserve(of_layers.size());
        for (const scene::Scene* own : of_layers) shapes.push_back(shape_in(*own));
        blob::add_part(model, name, shape_in(common), std::move(shapes));
    };
    add_part("markup", [&](const scene::Scene& scene) {
        blob::Shape shape = shape_of(scene, settings.hollow);
        std::erase_if(shape.volumes, [](const blob::Volume& volume) { return volume.area < 0; });
        return shape;
    });
    // Open space in flight keeps out of the bounds of each part, so each blocked volume is a part of its own.
    for (const scene::Volume& volume : common.blocked_volumes) {
        add_part(volume.name, [&](const scene::Scene& scene) {
            const bool is_seen =
                std::ranges::count(scene.blocked_volumes, volume.triangles, &scene::Volume::triangles) > 0;
            return is_seen ? blob::Shape{.volumes = {{volume.triangles}}} : blob::Shape{};
        });
    }
    return model;
}

}  // namespace navbake::pipeline
