#pragma once
// One reader a format. Each takes a file's bytes, and throws an `Error` that does not yet name the file.
// Every index in a returned scene graph is in range. Coordinates may still be NaN.

#include "scene/scene.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene {

[[nodiscard]] SceneGraph read_obj(std::string bytes);

/// FBX and Collada, in a worker process that reads the file itself. An FBX keeps its own axes. A Collada file is turned
/// so that Y is up, unless `keep_axes`.
[[nodiscard]] SceneGraph read_with_assimp(const std::filesystem::path& path, std::size_t file_bytes, bool keep_axes);

/// Reads `.gltf` and `.glb` alike. Buffers are looked for in `folder`.
[[nodiscard]] SceneGraph read_gltf(std::string bytes, const std::filesystem::path& folder);

[[nodiscard]] SceneGraph read_stl(std::string bytes);

[[nodiscard]] SceneGraph read_ply(std::string bytes);

[[nodiscard]] VoxelMap read_voxel_map(std::string bytes, Warnings& warnings);

}  // namespace navbake::scene
