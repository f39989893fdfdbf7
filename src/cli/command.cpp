#include "cli/command.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"

namespace navbake::cli {
namespace {

std::string range_of(const Flag& flag) {
    const Flag open;
    if (flag.most < open.most) return fmt::format(" from {} to {}", flag.least, flag.most);
    return flag.least > open.least ? fmt::format(" of at least {}", flag.least) : "";
}

}  // namespace

void refuse(const Flag& flag, const std::string& text, std::string_view wanted) {
    const std::string long_name = flag.names.substr(flag.names.rfind(',') + 1);
    throw Error(Exit::bad_settings, fmt::format("{} takes {}, not \"{}\"", long_name, wanted, text));
}

void parse(const Flag& flag, const std::string& text, bool& value) {
    if (text != "true" && text != "false") refuse(flag, text, "true or false");
    value = text == "true";
}

void parse(const Flag& flag, const std::string& text, int& value) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number != floor_to_int(*number) || *number < flag.least || *number > flag.most) {
        refuse(flag, text, "a whole number" + range_of(flag));
    }
    value = static_cast<int>(*number);
}

void parse(const Flag& flag, const std::string& text, double& value) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number < flag.least || *number > flag.most) refuse(flag, text, "a number" + range_of(flag));
    value = *number;
}

void parse(const Flag&, const std::string& text, std::string& value) { value = text; }

void parse(const Flag& flag, const std::string& text, std::filesystem::path& value) {
    if (text.empty()) refuse(flag, text, "a path");
    value = text;
}

void parse(const Flag& flag, const std::string& text, Vec3& value) {
    const std::vector<double> n = parse_numbers(text).value_or(std::vector<double>());
    if (n.size() != 3) refuse(flag, text, "a point x,y,z");
    value = {n[0], n[1], n[2]};
}

void parse(const Flag& flag, const std::string& text, Box& value) {
    const std::vector<double> n = parse_numbers(text).value_or(std::vector<double>());
    if (n.size() != 6) refuse(flag, text, "two corners x,y,z,x,y,z");
    const Vec3 a{n[0], n[1], n[2]}, b{n[3], n[4], n[5]};
    value = {min(a, b), max(a, b)};
}

}  // namespace navbake::cli
