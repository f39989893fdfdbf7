#pragma once
// One reader a format. Each takes a file's bytes, and throws an `Error` that does not yet name the file.
// Every index in a returned scene graph is in range. Coordinates may still be NaN.

#include "scene/scene.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene {

[[nodiscard]] SceneGraph read_obj(std::string bytes);

/// Text and binary, from version 7.
[[nodiscard]] SceneGraph read_fbx(std::string bytes);

/// Other files that it refers to are looked for beside `path`.
[[nodiscard]] SceneGraph read_collada(std::string bytes, const std::filesystem::path& path);

/// Reads `.gltf` and `.glb` alike. Buffers are looked for in `folder`.
[[nodiscard]] SceneGraph read_gltf(std::string bytes, const std::filesystem::path& folder);

[[nodiscard]] SceneGraph read_stl(std::string bytes);

[[nodiscard]] SceneGraph read_ply(std::string bytes);

[[nodiscard]] VoxelMap read_voxel_map(std::string bytes, Warnings& warnings);

}  // namespace navbake::scene
