#include "scene/formats/tokenizer.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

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
    if (problem != std::errc() || !ends_token(stop)) refuse_token("a number");
    if (!std::isfinite(value)) refuse("the coordinate " + excerpt(token()) + " is NaN or infinite", "mend the mesh");
    at_ = stop;
    return value;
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
           has_comma ? "write decimals with a point, and part numbers with spaces" : "export the file again");
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::string shown(text.substr(0, kLongest));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return "'" + shown + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace navbake::scene
