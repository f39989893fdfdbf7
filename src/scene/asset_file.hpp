#pragma once

#include <filesystem>
#include <string>

namespace navbake::scene {

/// The bytes of an input or a side file. Refuses, naming the file, one that is missing, empty, too large, a folder, or
/// a Git LFS pointer in place of the asset.
[[nodiscard]] std::string read_asset(const std::filesystem::path& path);

}  // namespace navbake::scene
