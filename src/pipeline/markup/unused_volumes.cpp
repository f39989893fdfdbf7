#include "pipeline/markup/unused_volumes.hpp"

#include <fmt/core.h>

#include "annotate/join_marks.hpp"

namespace navbake::pipeline {
namespace {

/// All that an agent can touch. In flight there is no end to it.
Box reach_of(const blob::Model& model, const Box& level) {
    double reach = 0;
    for (const blob::Layer& layer : model.layers)
        reach =
            std::max(reach, layer.kind == LayerKind::fly ? kHuge : std::max(layer.agent.height, layer.agent.radius));
    return level.empty() ? Box{{}, {}}.grown(reach) : level.grown(reach);
}

}  // namespace

void warn_of_unused_volumes(const blob::Model& model, const scene::Scene& scene, const Box& level,
                            const Settings& settings, Warnings& warnings) {
    Warnings found = settings.part ? Warnings{} : annotate::unused_volumes(model);
    const Box reach = reach_of(model, level);
    const auto check = [&](const std::string& name, const Box& bounds) {
        if (bounds.touches(reach)) return;
        found.push_back(
            {fmt::format("the volume {} marks nothing, since it lies away from every floor; check its units "
                         "and axes",
                         name),
             bounds.centre()});
    };
    for (const scene::Volume& volume : scene.blocked_volumes) check(volume.name, bounds_of(volume.triangles));
    if (settings.part) {
        for (const scene::Volume& volume : scene.area_volumes) check(volume.name, bounds_of(volume.triangles));
    }

    for (Warning& warning : found) {
        if (!settings.bounds || settings.bounds->contains(from_y_up(*warning.position, model.up)))
            warnings.push_back(std::move(warning));
    }
}

}  // namespace navbake::pipeline
