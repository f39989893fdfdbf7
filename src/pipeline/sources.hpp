#pragma once

#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// The request's inputs and their markup: meshes, a voxel map, or an assembly with each of its parts in place.
/// Adds the files that were read, the warnings and the matches to `baked`.
[[nodiscard]] AgentScenes read_scenes(const BakeRequest& request, Baked& baked);

/// The inputs as the bake of one layer saw them, given the settings text of its blob: imported, and with the cutters
/// subtracted. A blob names no markup files, so those are looked up in the settings files of the first input.
[[nodiscard]] scene::Scene reimport(std::span<const std::filesystem::path> inputs, std::string_view settings,
                                    std::string_view layer = {}, const Redirects& redirects = {});

/// The collision geometry that a blob embeds, with an object for each part, in the input's axes.
[[nodiscard]] scene::Scene collision_scene(const blob::Model& model);

/// The warnings as a blob stores them: in layer space, and without paths.
[[nodiscard]] Warnings notes_of(const Baked& baked, Axis up);

}  // namespace navbake::pipeline
