#pragma once

#include "blob/model.hpp"
#include "pipeline/bake_context.hpp"

namespace navbake::pipeline {

/// A layer for each agent and mode. The scene's cutters must have been applied, and its axes renamed so that Y is up;
/// `scene.up` still names the input's axis. The settings are in the input's axes.
[[nodiscard]] std::vector<blob::Layer> bake_layers(const scene::Scene& scene, const Settings& settings,
                                                   BakeContext& context);

}  // namespace navbake::pipeline
