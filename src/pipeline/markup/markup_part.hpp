#pragma once

#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// The markup of a whole assembly as one more part to merge: it has volumes and links, the layers of `like`, and no
/// regions. The scenes must be in layer space.
[[nodiscard]] blob::Model markup_part(const AgentScenes& scenes, const Settings& settings, const blob::Model& like);

}  // namespace navbake::pipeline
