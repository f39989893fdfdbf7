#pragma once
// Pieces of messages.

#include <span>
#include <string>
#include <string_view>

namespace navbake {

/// As a TOML basic string: in double quotes, with escapes for those, backslashes and control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// `1 fault` or `2 faults`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// The candidate that is the fewest edits away from `word`.
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace navbake
