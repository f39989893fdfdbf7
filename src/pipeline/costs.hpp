#pragma once

#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// Sets the costs of each layer, over any that it has from its parts: those that the scenes' volumes and links bring,
/// then those of the settings. A name in the settings is the first of these that exists: an area type, volumes as
/// `runtime::Filter` names them, a link, a kind of link.
void set_costs(blob::Model& model, const AgentScenes& scenes, const Settings& settings, Matches& matches);

/// Every name that a cost can have in a bake of the scene, whatever that bake keeps of it.
[[nodiscard]] std::set<std::string> cost_names_in(const scene::Scene& scene);

}  // namespace navbake::pipeline
