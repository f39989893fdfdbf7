#pragma once
// One reader a format. Each takes a file's bytes, and throws an `Error` that does not yet name the file.
// Every index in a returned model is in range. Coordinates may still be NaN.

#include "scene/model.hpp"
#include "scene/scene.hpp"

namespace navbake::scene {

[[nodiscard]] Model read_obj(std::string bytes);

/// Keeps the file's own axes.
[[nodiscard]] Model read_fbx(std::string bytes);

/// Turns the file so that Y is up, unless `keep_axes`.
[[nodiscard]] Model read_collada(std::string bytes, bool keep_axes);

[[nodiscard]] Model read_other(std::string bytes, const std::string& extension);

[[nodiscard]] VoxelMap read_voxel_map(std::string bytes);

}  // namespace navbake::scene
