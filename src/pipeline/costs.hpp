#pragma once

#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// Sets the costs of each layer, over any that it has from its parts: those that the scenes' volumes and links bring,
/// then those of the settings. A name in the settings is the first of these that exists: an area type, volumes as
/// `runtime::Filter` names them, a link, a kind of link.
void set_costs(blob::Model& model, const AgentScenes& scenes, const Settings& settings, Matches& matches);

}  // namespace navbake::pipeline
