#pragma once

#include "blob/file.hpp"
#include "cli/command.hpp"
#include "inspect/source.hpp"
#include "pipeline/batch/baked_parts.hpp"

namespace navbake::cli {

/// Meshes, a voxel map or an assembly as the bake of one layer saw them. Empty if there are no inputs.
[[nodiscard]] inspect::SourceGeometry read_source(const blob::File& file, std::span<const std::filesystem::path> inputs,
                                                  std::string_view layer, const pipeline::PartSearch& parts);

void add_parts_flag(Command& command, std::filesystem::path& folder);

}  // namespace navbake::cli
