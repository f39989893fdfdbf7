#include "scene/formats/words.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "scene/model.hpp"

namespace navbake::scene {

bool Words::next_line() {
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

std::string_view Words::rest() {
    more();
    const char *first = at_, *last = line_end_;
    while (last != first && is_blank(last[-1])) --last;
    at_ = line_end_;
    return {first, last};
}

double Words::number() {
    if (!more()) refuse_word("a number");
    double value = 0;
    const auto [stop, problem] = fast_float::from_chars(*at_ == '+' ? at_ + 1 : at_, line_end_, value);
    if (problem != std::errc() || !ends_word(stop)) refuse_word("a number");
    if (!std::isfinite(value)) refuse("the coordinate " + excerpt(word()) + " is NaN or infinite", "mend the mesh");
    at_ = stop;
    return value;
}

Vec3 Words::point() { return {number(), number(), number()}; }

std::int64_t Words::integer() { return integer_before(' '); }

std::int64_t Words::leading_integer() { return integer_before('/'); }

std::int64_t Words::integer_before(char separator) {
    if (!more()) refuse_word("a whole number");
    std::int64_t value = 0;
    const auto [stop, problem] = std::from_chars(*at_ == '+' ? at_ + 1 : at_, line_end_, value);
    if (problem != std::errc() || !(ends_word(stop) || *stop == separator)) refuse_word("a whole number");
    at_ = stop;
    while (!ends_word(at_)) ++at_;
    return value;
}

void Words::refuse(const std::string& cause, std::string_view mend) const {
    scene::refuse(fmt::format("line {}: {}", 1 + std::count(start_, at_, '\n'), cause), mend);
}

void Words::refuse_word(std::string_view expected) {
    const std::string_view found = word();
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
