#pragma once
// Scanning of line-based text formats, whatever the locale.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <vector>
#include "geometry/vec.hpp"

namespace navbake::scene {

/// A cursor over the lines of a text and the tokens in them. Blank lines and indentation are skipped.
class Tokenizer {
public:
    /// Reads `text` from `begin` to `end`. Lines are still numbered from the start of `text`.
    explicit Tokenizer(std::string_view text, std::size_t begin = 0, std::size_t end = std::string_view::npos)
        : start_(text.data()), at_(start_ + begin), line_end_(at_), end_(start_ + std::min(end, text.size())) {}

    /// Goes to the next line that has a token. Returns false at the end of the text.
    bool next_line();

    /// Whether the line has another token before any `#` comment.
    bool more() {
        while (at_ != line_end_ && is_blank(*at_)) ++at_;
        return at_ != line_end_ && *at_ != '#';
    }

    /// Empty at the end of the line.
    std::string_view token() {
        if (!more()) return {};
        const char* first = at_;
        while (at_ != line_end_ && !is_blank(*at_)) ++at_;
        return {first, at_};
    }

    /// What is left of the line, without the blanks round it.
    std::string_view rest();

    // These refuse a token that is missing or is anything else.
    double number();
    Vec3 point() { return {number(), number(), number()}; }
    /// Skips what follows `separator` in the token.
    std::int64_t integer(char separator = ' ');

    /// Throws `Exit::bad_input` with the number of the current line.
    [[noreturn]] void refuse(const std::string& cause, std::string_view mend = "export the file again") const;

private:
    static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
    [[nodiscard]] bool ends_token(const char* at) const { return at == line_end_ || is_blank(*at) || *at == '#'; }
    [[noreturn]] void refuse_token(std::string_view expected);

    const char *start_, *at_, *line_end_, *end_;
};

/// The number that is all of `word`. It may be NaN, and may have the decimal comma of an exporter's locale.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view word);

/// Reads the numbers between any of the characters in `gaps`. Refuses anything else, saying that it is in `what`.
void append_numbers(std::string_view text, std::string_view gaps, std::string_view what, std::vector<double>& numbers);

/// A piece of a file that is safe to print: short, in quotes and without control characters.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace navbake::scene
