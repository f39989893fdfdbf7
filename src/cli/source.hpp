#pragma once

#include "blob/file.hpp"
#include "inspect/source.hpp"

namespace navbake::cli {

/// Meshes, a voxel map or an assembly as the bake of one layer saw them. Empty if there are no inputs.
[[nodiscard]] inspect::SourceGeometry read_source(const blob::File& file, std::span<const std::filesystem::path> inputs,
                                                  std::string_view layer);

}  // namespace navbake::cli
