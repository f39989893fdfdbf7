#pragma once

#include "blob/file.hpp"
#include "inspect/source.hpp"

namespace navbake::cli {

/// Meshes, a voxel map or an assembly as the blob's bake saw them. Empty if there are no inputs.
[[nodiscard]] inspect::SourceGeometry read_source(const blob::File& file,
                                                  std::span<const std::filesystem::path> inputs);

}  // namespace navbake::cli
