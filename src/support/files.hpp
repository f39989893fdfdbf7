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

/// Writes a draft whose path starts with `draft_prefix`, and renames it to `target`. A failure leaves no draft.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& target, std::string_view bytes,
                                           const std::string& draft_prefix);

/// Throws `Exit::cannot_write`, naming the file and the cause, if there was a failure.
void check_written(const std::filesystem::path& path, std::error_code failure);

/// The extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

}  // namespace navbake
