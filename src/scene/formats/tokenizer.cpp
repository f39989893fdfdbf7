#include "scene/formats/tokenizer.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstring>

#include "scene/scene_graph.hpp"

namespace navbake::scene {

bool Tokenizer::next_line() {
    at_ = line_end_;
    while (at_ != end_ && is_blank(*at_)) ++at_;
    if (at_ == end_) {
        line_end_ = end_;
        return false;
    }
    const void* found = std::memchr(at_, '\n', end_ - at_);
    line_end_ = found != nullptr ? static_cast<const char*>(found) : end_;
    return true;
}

std::string_view Tokenizer::rest() {
    more();
    const char *first = at_, *last = line_end_;
    while (last != first && is_blank(last[-1])) --last;
    at_ = line_end_;
    return {first, last};
}

double Tokenizer::number() {
    if (!more()) refuse_token("a number");
    double value = 0;
    const auto [stop, problem] = fast_float::from_chars(*at_ == '+' ? at_ + 1 : at_, line_end_, value);
    // Old C libraries on Windows print NaN as `-1.#IND`, which is no number with a comment after it.
    if (problem == std::errc() && stop != line_end_ && *stop == '#' && stop[-1] == '.') refuse_token("a number");
    if (problem == std::errc() && ends_token(stop) && std::isfinite(value)) {
        at_ = stop;
        return value;
    }
    const std::string_view word = Tokenizer(*this).token();
    const std::optional<double> other = parse_decimal(word.substr(0, word.find('#')));
    if (!other) refuse_token("a number");
    if (!std::isfinite(*other)) refuse("the coordinate " + excerpt(word) + " is NaN or infinite", "mend the mesh");
    while (!ends_token(at_)) ++at_;
    return *other;
}

std::int64_t Tokenizer::integer(char separator) {
    if (!more()) refuse_token("a whole number");
    std::int64_t value = 0;
    const auto [stop, problem] = std::from_chars(*at_ == '+' ? at_ + 1 : at_, line_end_, value);
    if (problem != std::errc() || !(ends_token(stop) || *stop == separator)) refuse_token("a whole number");
    at_ = stop;
    while (!ends_token(at_)) ++at_;
    return value;
}

void Tokenizer::refuse(const std::string& cause, std::string_view mend) const {
    scene::refuse(fmt::format("line {}: {}", 1 + std::count(start_, at_, '\n'), cause), mend);
}

void Tokenizer::refuse_token(std::string_view expected) {
    const std::string_view found = token();
    if (found.empty()) {
        refuse(fmt::format("{} is missing{}", expected, at_ == end_ ? ", so the file seems cut short" : ""));
    }
    const bool has_comma = found.find(',') != std::string_view::npos;
    refuse(fmt::format("expected {}, found {}", expected, excerpt(found)),
           has_comma ? "part numbers with spaces, and do not group their digits" : "export the file again");
}

std::optional<double> parse_decimal(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    // A comma at the end parts numbers.
    if (word.ends_with(',')) return std::nullopt;
    for (const char point : {'.', ','}) {
        double value = 0;
        const fast_float::parse_options options(fast_float::chars_format::general, point);
        const auto [stop, problem] =
            fast_float::from_chars_advanced(word.data(), word.data() + word.size(), value, options);
        if (problem == std::errc() && stop == word.data() + word.size()) return value;
    }
    return std::nullopt;
}

void append_numbers(std::string_view text, std::string_view gaps, std::string_view what, std::vector<double>& numbers) {
    std::array<bool, 256> is_gap{};
    for (const unsigned char gap : gaps) is_gap[gap] = true;
    const auto parts = [&](unsigned char c) { return is_gap[c]; };
    for (const char *at = text.data(), *end = at + text.size(); (at = std::find_if_not(at, end, parts)) != end;) {
        const std::string_view word(at, std::find_if(at, end, parts));
        const std::optional<double> number = parse_decimal(word);
        if (!number) refuse(fmt::format("expected a number in {}, found {}", excerpt(what), excerpt(word)));
        numbers.push_back(*number);
        at += word.size();
    }
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::string shown(text.substr(0, kLongest));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return "'" + shown + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace navbake::scene
