#include "pipeline/markup/markup_part.hpp"

#include "blob/layer_shapes.hpp"

namespace navbake::pipeline {
namespace {

void add_links(blob::Layer& layer, std::span<const scene::Link> links) {
    if (links.size() > UINT16_MAX) throw Error(Exit::limit_passed, "markup can have at most 65535 links; split it");
    for (const scene::Link& link : links) {
        layer.link_names.push_back(link.name);
        const auto name = std::uint16_t(layer.link_names.size());
        layer.joins.push_back({0, 0, link.from, link.from, link.to, link.to, JoinKind::authored, link.area, name});
        if (link.two_way) layer.joins.push_back(layer.joins.back().reversed());
    }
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
