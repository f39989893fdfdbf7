#include "inspect/play/script_line.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace navbake::inspect {
namespace {

constexpr int kDeepestNesting = 8;
/// The most characters of a value that a message repeats.
constexpr std::size_t kLongestQuote = 80;
constexpr double kLargestNumber = 1e9, kSmallestQuaternion = 1e-9;

/// Empty unless it is an array of numbers that are not too large.
std::vector<double> numbers_of(const Json& value) {
    const auto is_number = [](const Json& item) {
        return item.is_number() && std::abs(item.get<double>()) <= kLargestNumber;
    };
    return value.is_array() && std::all_of(value.begin(), value.end(), is_number) ? value.get<std::vector<double>>()
                                                                                  : std::vector<double>();
}

}  // namespace

ScriptLine::ScriptLine(std::string_view text) {
    const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) {
        if (depth > kDeepestNesting) fail_line("the line nests too deep to be an operation");
        return true;
    };
    try {
        object_ = Json::parse(text, is_shallow);
    } catch (const Json::parse_error& error) {
        fail_line(fmt::format("the line is no JSON at character {}; write one object a line", error.byte));
    } catch (const Json::out_of_range&) {
        fail_line("the line has a number that is too large");
    }
    if (!object_.is_object()) fail_line(R"(the line is no object; write one such as {"op": "remove", "id": "a"})");
}

void ScriptLine::allow(std::initializer_list<std::string_view> keys) const {
    for (const auto& [key, ignored] : object_.items()) {
        if (key == "op" || std::ranges::count(keys, key) > 0) continue;
        fail_line(
            fmt::format("unknown key {}; the nearest valid key is \"{}\"", in_quotes(key), nearest_word(key, keys)));
    }
}

const Json& ScriptLine::value(const char* key) const {
    if (!has(key)) fail_line(fmt::format("the key \"{}\" is missing", key));
    return object_[key];
}

void ScriptLine::refuse(const char* key, std::string_view wanted) const {
    fail_line(fmt::format("\"{}\" must be {}, not {}", key, wanted, json_text(value(key)).substr(0, kLongestQuote)));
}

std::string ScriptLine::text(const char* key) const {
    if (value(key).is_number_integer()) return value(key).dump();
    if (!value(key).is_string() || value(key).get_ref<const std::string&>().empty()) refuse(key, "text in quotes");
    return value(key).get<std::string>();
}

std::vector<std::string> ScriptLine::texts(const char* key) const {
    const auto is_text = [](const Json& item) { return item.is_string() || item.is_number_integer(); };
    const Json& list = value(key);
    if (!list.is_array() || list.empty() || !std::all_of(list.begin(), list.end(), is_text))
        refuse(key, "a list of texts in quotes");

    std::vector<std::string> all;
    for (const Json& item : list) all.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    return all;
}

bool ScriptLine::is_on(const char* key) const {
    if (has(key) && !value(key).is_boolean()) refuse(key, "true or false");
    return object_.value(key, false);
}

double ScriptLine::length(const char* key) const {
    const double number = value(key).is_number() ? value(key).get<double>() : -1;
    if (number < 0 || number > kLargestNumber) refuse(key, "metres from 0 to 1e9");
    return number;
}

double ScriptLine::number(const char* key, double least, double most) const {
    if (!value(key).is_number() || value(key) < least || value(key) > most)
        refuse(key, fmt::format("a number from {} to {}", least, most));
    return value(key).get<double>();
}

int ScriptLine::whole_number(const char* key, int least, int most) const {
    const double whole = value(key).is_number() ? value(key).get<double>() : least - 1.0;
    if (whole < least || whole > most || whole != std::floor(whole))
        refuse(key, fmt::format("a whole number from {} to {}", least, most));
    return int(whole);
}

Vec3 ScriptLine::point(const char* key) const {
    const std::vector<double> n = numbers_of(value(key));
    if (n.size() != 3) refuse(key, "[x, y, z] within 1e9 of zero");
    return {n[0], n[1], n[2]};
}

std::vector<Vec3> ScriptLine::points(const char* key) const {
    std::vector<Vec3> all;
    for (const Json& item : value(key)) {
        const std::vector<double> n = numbers_of(item);
        if (n.size() != 3 || !value(key).is_array()) refuse(key, "a list of points [x, y, z] within 1e9 of zero");
        all.push_back({n[0], n[1], n[2]});
    }
    return all;
}

Transform ScriptLine::pose(Transform otherwise) const {
    const Vec3 position = has("position") ? point("position") : otherwise.origin;
    if (has("rotation")) {
        const std::vector<double> n = numbers_of(value("rotation"));
        const bool is_quaternion =
            n.size() == 4 && std::ranges::any_of(n, [](double x) { return std::abs(x) > kSmallestQuaternion; });
        if (n.size() != 3 && !is_quaternion)
            refuse("rotation", "degrees [x, y, z] or a quaternion [x, y, z, w] that is not zero");
        otherwise =
            is_quaternion ? Transform::quaternion({n[0], n[1], n[2]}, n[3]) : Transform::rotation({n[0], n[1], n[2]});
    }
    otherwise.origin = position;
    return otherwise;
}

ScriptLine ScriptLine::member(const char* key) const {
    if (!value(key).is_object()) refuse(key, "an object");
    ScriptLine inner;
    inner.object_ = value(key);
    return inner;
}

}  // namespace navbake::inspect
