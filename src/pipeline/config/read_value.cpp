#include "pipeline/config/read_value.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

/// Metres.
constexpr double kLargestCoordinate = 1e9;

/// Empty for anything but a string.
std::string string_of(const toml::node& value) { return value.value_or(std::string()); }

/// Has a `read` for each type in `FieldPointer`.
struct ValueReader {
    const Assignment& given;
    const toml::node& value;

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Error(Exit::bad_settings,
                    fmt::format("{}: {} must be {}, not {}", given.origin, given.key(), wanted, toml_text(value)));
    }

    [[nodiscard]] double number(bool whole) const {
        const Setting& setting = *given.setting;
        const double n = value.is_number() ? value.value_or(std::nan("")) : std::nan("");
        if (n >= setting.least && n <= setting.most && (!whole || n == std::floor(n))) return n + 0.0;
        refuse(fmt::format("a {}number from {} to {}", whole ? "whole " : "", setting.least, setting.most));
    }

    void read(int& field) const { field = int(number(true)); }
    void read(double& field) const { field = number(false); }
    void read(AreaCosts& field) const { read(field[given.name]); }

    void read(bool& field) const {
        if (!value.is_boolean()) refuse("true or false");
        field = value.as_boolean()->get();
    }

    void read(Axis& field) const {
        const std::string name = lower_case(string_of(value));
        if (name != "x" && name != "y" && name != "z") refuse("x, y or z");
        field = Axis(name[0] - 'x');
    }

    void read(Box& field) const {
        const auto corners = points_of(value);
        if (!corners || corners->size() != 2) refuse("two points, each x,y,z within 1e9 of zero");
        field = {corners->front(), corners->back()};
        if (!field.has_volume()) refuse("the lowest corner and then the highest, apart on every axis");
    }

    void read(std::vector<LayerKind>& field) const {
        constexpr LayerKind kModes[] = {LayerKind::walk, LayerKind::fly, LayerKind::graph};
        constexpr std::string_view kWanted = "walk, fly, graph, or several of them";
        for (const toml::node* item : items_of(value)) {
            const std::string words = lower_case(string_of(*item));
            for (const std::string_view word : split_at_commas(words)) {
                const auto* mode = std::ranges::find_if(kModes, [&](LayerKind kind) { return word == name_of(kind); });
                if (mode == std::end(kModes)) refuse(kWanted);
                if (std::ranges::count(field, *mode) == 0) field.push_back(*mode);
            }
        }
        if (field.empty()) refuse(kWanted);
    }

    void read(std::vector<Vec3>& field) const {
        const auto points = points_of(value);
        if (!points) refuse("one or more points, each x,y,z within 1e9 of zero");
        field.insert(field.end(), points->begin(), points->end());
    }

    void read(std::vector<std::string>& field) const {
        for (const toml::node* item : items_of(value)) {
            field.push_back(string_of(*item));
            if (field.back().empty()) refuse(R"(one or more globs such as "*glass*")");
        }
    }

    void read(GlobRules& field) const {
        if (field.empty()) field.push_back({given.name});
        read(field.front().patterns);
    }

    void read(std::filesystem::path& field) const {
        field = string_of(value);
        if (field.empty()) refuse("the name of a file");
    }

    template <class T>
    void read(std::optional<T>& field) const {
        read(field.emplace());
    }
};

}  // namespace

std::optional<std::vector<Vec3>> points_of(const toml::node& value) {
    std::vector<Vec3> points;
    for (const toml::node* item : numbers_of(value) ? std::vector{&value} : items_of(value)) {
        const auto numbers = numbers_of(*item);
        if (!numbers || numbers->size() % 3 != 0) return std::nullopt;
        for (std::size_t i = 0; i < numbers->size(); i += 3) {
            points.push_back({(*numbers)[i], (*numbers)[i + 1], (*numbers)[i + 2]});
            if (!Box{{}, {}}.grown(kLargestCoordinate).contains(points.back())) return std::nullopt;
        }
    }
    return points;
}

void read_value(Assignment& assignment, const toml::node& value) {
    // Volumes and links have whatever names a scene gives them.
    const bool is_cost = assignment.setting->name == "cost" && !assignment.name.empty();
    if (assignment.setting->is_by_name() && !is_cost && !is_plain_name(assignment.name)) {
        throw Error(Exit::bad_settings, fmt::format("{}: {} cannot be a name here; use letters, digits, _ and -",
                                                    assignment.origin, in_quotes(assignment.name)));
    }
    const ValueReader reader{assignment, value};
    std::visit([&](auto* field) { reader.read(*field); }, assignment.setting->field(assignment.parsed));
}

}  // namespace navbake::pipeline
