#include "pipeline/config/section.hpp"

#include <fmt/core.h>

#include "pipeline/config/table.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

/// Bounds on the numbers of a placement, and on the largest component of a quaternion.
constexpr double kLargestNumber = 1e9, kSmallestQuaternion = 1e-9;

}  // namespace

std::vector<const toml::table*> sections_of(const toml::table& table, std::string_view name) {
    const toml::node* list = table.get(name);
    if (list == nullptr) return {};
    if (!holds_tables(*list)) {
        throw Error(Exit::bad_settings,
                    fmt::format("{0}: start each {1} with [[{1}]], in double brackets", location_of(*list), name));
    }
    std::vector<const toml::table*> sections;
    for (const toml::node& item : *list->as_array()) sections.push_back(item.as_table());
    return sections;
}

void Section::fail(std::string_view key, std::string_view cause, Exit code) const {
    const toml::node& at = table.contains(key) ? *table.get(key) : table;
    throw Error(code, fmt::format("{}: {}: {}", location_of(at), title, cause));
}

void Section::check_keys(std::span<const std::string_view> valid) const {
    for (const auto& [key, value] : members_of(table)) {
        if (std::ranges::count(valid, key) > 0) continue;
        const bool is_misplaced = key == "markup" || find_setting(key) != nullptr;
        fail(key,
             fmt::format("unknown key {}; the nearest valid key is \"{}\"{}", in_quotes(key), nearest_word(key, valid),
                         is_misplaced ? ", and a key of the whole file goes above its first section" : ""));
    }
}

std::string Section::text(std::string_view key) const {
    if (table.contains(key) && !table[key].is_string()) fail(key, fmt::format("{} must be text in quotes", key));
    return table[key].value_or(std::string());
}

std::vector<std::string> Section::texts(std::string_view key) const {
    const toml::node* given = table.get(key);
    if (given == nullptr) return {};
    std::vector<std::string> texts;
    for (const toml::node* item : items_of(*given)) texts.push_back(item->value_or(std::string()));
    if (std::ranges::count(texts, "") > 0)
        fail(key, fmt::format("{} must be one or more names in quotes, not {}", key, toml_text(*given)));
    return texts;
}

bool Section::is_on(std::string_view key) const {
    if (table.contains(key) && !table[key].is_boolean()) fail(key, fmt::format("{} must be true or false", key));
    return table[key].value_or(false);
}

Vec3 Section::point(std::string_view key) const {
    const toml::node* given = table.get(key);
    if (given == nullptr) return {};
    const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
    if (n.size() != 3 || length({n[0], n[1], n[2]}) > kLargestNumber)
        fail(key, fmt::format("{} must be [x, y, z] within 1e9 of zero, not {}", key, toml_text(*given)));
    return {n[0], n[1], n[2]};
}

Transform Section::rotation() const {
    const toml::node* given = table.get("rotation");
    if (given == nullptr) return {};
    const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
    double size = 0;
    for (const double number : n) size = std::max(size, std::abs(number));
    if (n.size() == 3 && size < kLargestNumber) return Transform::rotation({n[0], n[1], n[2]});
    if (n.size() == 4 && size < kLargestNumber && size > kSmallestQuaternion)
        return Transform::quaternion({n[0], n[1], n[2]}, n[3]);
    fail("rotation",
         "rotation must be degrees [x, y, z] or a quaternion [x, y, z, w] that is not zero, not " + toml_text(*given));
}

}  // namespace navbake::pipeline
