#pragma once

#include "blob/model.hpp"
#include "pipeline/bake.hpp"

namespace navbake::pipeline {

/// The request's inputs as one scene: meshes, a voxel map, or an assembly with each of its parts in place.
/// Adds the files that were read, and the warnings, to `baked`.
[[nodiscard]] scene::Scene read_scene(const BakeRequest& request, Baked& baked);

/// The inputs as a bake saw them, given the settings text of its blob: imported, and with the cutters subtracted.
[[nodiscard]] scene::Scene reimport(std::span<const std::filesystem::path> inputs, std::string_view settings);

/// The collision geometry that a blob embeds, with an object for each part, in the input's axes.
[[nodiscard]] scene::Scene collision_scene(const blob::Model& model);

/// The warnings as a blob stores them: in layer space, and without paths.
[[nodiscard]] Warnings notes_of(const Baked& baked, Axis up);

}  // namespace navbake::pipeline
