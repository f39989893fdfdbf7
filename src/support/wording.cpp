#include "support/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace navbake {
namespace {

/// Levenshtein distance, one row at a time (Wagner and Fischer, "The String-to-String Correction Problem", 1974).
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        const bool is_control = static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
        result += is_control ? fmt::format("\\u{:04X}", int(c)) : std::string(1, c);
    }
    return result + '"';
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string lower = lower_case(word);
    return std::ranges::min(candidates, {}, [&](std::string_view other) { return edit_distance(lower, other); });
}

}  // namespace navbake
