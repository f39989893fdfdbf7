// Values to fields and back: a `read` and a `written` for each type in `Field`.

#include <fmt/core.h>

#include "pipeline/config/table.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

using Kind = Value::Kind;

constexpr double kFarthest = 1e9;
constexpr const char* kAxisNames[] = {"x", "y", "z"};

[[noreturn]] void refuse(const Assignment& given, std::string_view wanted) {
    throw Error(Exit::bad_settings,
                fmt::format("{}: {} must be {}, not {}", given.origin, given.key(), wanted, toml_text(given.value)));
}

/// One value may stand for a list of one.
std::span<const Value> one_or_many(const Value& value) {
    return value.kind == Kind::list ? std::span(value.items) : std::span(&value, 1);
}

/// The points of `[x, y, z]`, of `"x,y,z"`, or of a list of those. Six numbers are two points.
std::optional<std::vector<Vec3>> points_of(const Value& value) {
    std::vector<Vec3> points;
    for (const Value& item : numbers_of(value) ? std::span(&value, 1) : one_or_many(value)) {
        const auto numbers = numbers_of(item);
        if (!numbers || numbers->size() % 3 != 0) return std::nullopt;
        for (std::size_t i = 0; i < numbers->size(); i += 3) {
            points.push_back({(*numbers)[i], (*numbers)[i + 1], (*numbers)[i + 2]});
            if (!Box{{}, {}}.grown(kFarthest).contains(points.back())) return std::nullopt;
        }
    }
    return points;
}

bool is_in_range(const Assignment& given) {
    const double number = given.value.number;
    return given.value.kind == Kind::number && number >= given.setting->least && number <= given.setting->most;
}

void read(const Assignment& given, bool& field) {
    if (given.value.kind != Kind::boolean) refuse(given, "true or false");
    field = given.value.number != 0;
}

void read(const Assignment& given, int& field) {
    if (!is_in_range(given) || given.value.number != std::floor(given.value.number)) {
        refuse(given, fmt::format("a whole number from {} to {}", given.setting->least, given.setting->most));
    }
    field = static_cast<int>(given.value.number);
}

void read(const Assignment& given, double& field) {
    if (!is_in_range(given)) {
        refuse(given, fmt::format("a number from {} to {}", given.setting->least, given.setting->most));
    }
    field = given.value.number + 0.0;
}

void read(const Assignment& given, Axis& field) {
    const auto* name = std::find(std::begin(kAxisNames), std::end(kAxisNames), lower_case(given.value.text));
    if (name == std::end(kAxisNames)) refuse(given, "x, y or z");
    field = static_cast<Axis>(name - kAxisNames);
}

void read(const Assignment& given, Box& field) {
    const auto corners = points_of(given.value);
    if (!corners || corners->size() != 2) refuse(given, "two points, each x,y,z within 1e9 of zero");
    field = {corners->front(), corners->back()};
    if (!field.has_volume()) refuse(given, "the lowest corner and then the highest, apart on every axis");
}

void read(const Assignment& given, std::vector<LayerKind>& field) {
    constexpr LayerKind kModes[] = {LayerKind::walk, LayerKind::fly, LayerKind::graph};
    constexpr std::string_view kWanted = "walk, fly, graph, or several of them";
    field.clear();
    for (const Value& item : one_or_many(given.value)) {
        for (const std::string_view word : split_at_commas(item.text)) {
            const auto* mode = std::find_if(std::begin(kModes), std::end(kModes),
                                            [&](LayerKind kind) { return lower_case(word) == name_of(kind); });
            if (mode == std::end(kModes)) refuse(given, kWanted);
            if (std::find(field.begin(), field.end(), *mode) == field.end()) field.push_back(*mode);
        }
    }
    if (field.empty()) refuse(given, kWanted);
}

void read(const Assignment& given, std::vector<Vec3>& field) {
    const auto points = points_of(given.value);
    if (!points) refuse(given, "one or more points, each x,y,z within 1e9 of zero");
    field = *points;
}

void read(const Assignment& given, std::vector<std::string>& field) {
    field.clear();
    for (const Value& item : one_or_many(given.value)) {
        if (item.text.empty()) refuse(given, R"(one or more globs such as "*glass*")");
        field.push_back(item.text);
    }
}

void read(const Assignment& given, std::vector<scene::GlobRule>& field) {
    // Sorted by name, so that the order of the files and flags that named them leaves no trace in the blob.
    std::erase_if(field, [&](const scene::GlobRule& rule) { return rule.name == given.name; });
    const auto later = [&](const scene::GlobRule& rule) { return rule.name > given.name; };
    read(given, field.insert(std::find_if(field.begin(), field.end(), later), {given.name})->patterns);
}

void read(const Assignment& given, std::map<std::string, double>& field) { read(given, field[given.name]); }

void read(const Assignment& given, std::filesystem::path& field) {
    if (given.value.text.empty()) refuse(given, "the name of a file");
    field = given.value.text;
}

template <class T>
void read(const Assignment& given, std::optional<T>& field) {
    read(given, field.emplace());
}

// These give nothing for a field that is unset, and a table for one that goes by name.
Value written(const Value& field) { return field; }
Value written(Axis field) { return kAxisNames[static_cast<int>(field)]; }
Value written(LayerKind field) { return name_of(field); }
Value written(const Box& field) { return Value::list({field.lo, field.hi}); }
Value written(const std::string& field) { return field; }
Value written(const std::filesystem::path& field) { return field.empty() ? Value() : field.string(); }

template <class T>
Value written(const std::optional<T>& field) {
    return field ? written(*field) : Value();
}

template <class T>
Value written(const std::vector<T>& field) {
    Value list = Value::list();
    for (const T& item : field) list.items.push_back(written(item));
    return field.empty() ? Value() : list;
}

Value written(const std::vector<scene::GlobRule>& field) {
    Value table = Value::table();
    for (const scene::GlobRule& rule : field) {
        if (!rule.patterns.empty()) table.add(rule.name, written(rule.patterns));
    }
    return table;
}

Value written(const std::map<std::string, double>& field) {
    Value table = Value::table();
    for (const auto& [area, cost] : field) table.add(area, cost);
    return table;
}

}  // namespace

std::string Assignment::key() const { return fmt::format("{}{}{}", setting->name, name.empty() ? "" : ".", name); }

void assign(const Assignment& assignment, SettingFields& fields) {
    if (assignment.setting->is_by_name() && !is_plain_name(assignment.name)) {
        throw Error(Exit::bad_settings, fmt::format("{}: {} cannot be a name here; use letters, digits, _ and -",
                                                    assignment.origin, toml_text(assignment.name)));
    }
    std::visit([&](auto* field) { read(assignment, *field); }, assignment.setting->field(fields));
}

std::vector<Assignment> assignments_of(const Setting& setting, SettingFields& fields) {
    const Value value = std::visit([](const auto* field) { return written(*field); }, setting.field(fields));
    if (value.kind == Kind::nothing) return {};
    if (value.kind != Kind::table) return {{&setting, "", value}};
    std::vector<Assignment> by_name;
    for (const Value& member : value.items) by_name.push_back({&setting, member.key, member});
    return by_name;
}

}  // namespace navbake::pipeline
