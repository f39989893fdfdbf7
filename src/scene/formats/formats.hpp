#pragma once
// One reader a format. Each takes a file's bytes, and throws an `Error` that does not yet name the file.
// Every index in a returned model is in range. Coordinates may still be NaN.

#include "scene/model.hpp"
#include "scene/scene.hpp"

namespace navbake::scene {

[[nodiscard]] Model read_obj(std::string bytes);

/// Keeps the file's own axes.
[[nodiscard]] Model read_fbx(const std::string& bytes);

/// Turns the file so that Y is up, unless `keep_axes`.
[[nodiscard]] Model read_collada(const std::string& bytes, bool keep_axes);

/// Reads `.gltf` and `.glb` alike. Buffers are looked for in `folder`.
[[nodiscard]] Model read_gltf(std::string bytes, const std::filesystem::path& folder);

[[nodiscard]] Model read_stl(std::string bytes);

[[nodiscard]] Model read_ply(std::string bytes);

[[nodiscard]] VoxelMap read_voxel_map(std::string bytes, Warnings& warnings);

}  // namespace navbake::scene
