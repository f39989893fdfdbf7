#pragma once

#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// The import settings, with what `agent` ignores if that is not null.
[[nodiscard]] scene::ImportSettings import_settings_for(const Settings& settings, const AgentSettings* agent);

/// The markup's files, volumes and links as a scene whose up axis is `up`. `agent` and `baked` are as in `ReadScene`.
[[nodiscard]] MarkedScene markup_scene(const Markup& markup, Axis up, const Settings& settings,
                                       const AgentSettings* agent, Baked& baked);

/// The same for an assembly. A cutter opens only its own part, so those of the whole are left out with a warning.
[[nodiscard]] MarkedScene assembly_markup_scene(const Markup& markup, Axis up, const Settings& settings,
                                                const AgentSettings* agent, Baked& baked);

/// Adds a moved copy of `part`. `prefix` goes before the names of its volumes.
void append(MarkedScene& whole, const MarkedScene& part, const Transform& placement = {},
            const std::string& prefix = {});

}  // namespace navbake::pipeline
