#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navbake {

/// Every byte of a file. Throws `Exit::bad_input`, naming the file and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that `path` holds either its old bytes or all the new ones.
/// Throws `Exit::cannot_write`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

}  // namespace navbake
