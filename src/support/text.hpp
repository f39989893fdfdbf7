#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navbake {

/// The text with `\n` line ends and without a byte order mark. A mark of UTF-16 has it converted to UTF-8; all other
/// bytes stay as they are. Throws `Exit::bad_input` for text that starts with a zero byte, as unmarked UTF-16 does.
[[nodiscard]] std::string decode_text(std::string bytes);

/// `decode_text` of a file. Throws `Exit::bad_input`, naming the file and the cause.
[[nodiscard]] std::string read_text(const std::filesystem::path& path);

/// Without the blanks and line ends round it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters only, so that the locale does not matter.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Whether all of `text` fits `pattern`, ignoring case. `*` is any run of characters and `?` is any one.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace navbake
