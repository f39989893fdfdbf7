#pragma once
// Numbers as users type them. The locale does not matter, `010` is ten, and NaN and infinity are no numbers.

#include <optional>
#include <string_view>
#include <vector>

namespace navbake {

/// The finite decimal number that is all of `text`, apart from blanks round it.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Numbers joined by commas, such as the point `-3,0,1.5`.
[[nodiscard]] std::optional<std::vector<double>> parse_numbers(std::string_view text);

/// The pieces between commas, without the blanks round them.
[[nodiscard]] std::vector<std::string_view> split_at_commas(std::string_view text);

}  // namespace navbake
