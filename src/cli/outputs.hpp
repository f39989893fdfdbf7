#pragma once

#include <filesystem>
#include <span>

namespace navbake::cli {

/// Throws `Exit::bad_settings` if an output is one of the inputs or is named twice, and `Exit::cannot_write` if it is a
/// folder or has none to go in. Empty paths are passed over. Call it before the work, so that none is wasted.
void check_outputs(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs);

}  // namespace navbake::cli
