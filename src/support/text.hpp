#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navbake {

/// Text as editors save it, as plain UTF-8 with `\n` line ends: drops a byte order mark, and converts UTF-16
/// (with or without a mark), CRLF and CR.
[[nodiscard]] std::string decode_text(std::string bytes);

/// `decode_text` of a file. Throws as `read_file` does.
[[nodiscard]] std::string read_text(const std::filesystem::path& path);

/// Lowers ASCII letters only, so that the locale does not matter.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Whether all of `text` fits `pattern`, ignoring case. `*` is any run of characters and `?` is any one.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace navbake
