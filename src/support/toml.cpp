#include "support/toml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/wording.hpp"

namespace navbake {
namespace {

/// The parser recurses once for each dot of a key, and would overflow the stack on thousands.
void refuse_deep_keys(std::string_view text, const std::filesystem::path& file) {
    constexpr int kMostDots = 500;
    int line = 1, dots = 0;
    for (const char c : text) {
        if (c == '\n') ++line;
        if (c == '\n' || c == ',') dots = 0;
        if (c == '.' && ++dots > kMostDots) {
            throw Error(Exit::bad_settings, fmt::format("{}:{}: a key has hundreds of dots", file.string(), line));
        }
    }
}

/// toml++'s own conversion refuses an integer that a double cannot hold exactly.
double number_of(const toml::node& node) {
    return node.is_integer() ? double(node.as_integer()->get()) : node.value_or(std::nan(""));
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::filesystem::path& file) {
    refuse_deep_keys(text, file);
    try {
        return toml::parse(text, file.string());
    } catch (const toml::parse_error& error) {
        throw Error(Exit::bad_settings, fmt::format("{}:{}: not valid TOML: {}", file.string(),
                                                    error.source().begin.line, error.description()));
    }
}

std::string location_of(const toml::node& node) {
    const toml::source_region& source = node.source();
    return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

std::vector<std::pair<std::string, const toml::node*>> members_of(const toml::table& table) {
    std::vector<std::pair<std::string, const toml::node*>> members;
    for (const auto& [key, value] : table) members.emplace_back(key.str(), &value);
    std::ranges::stable_sort(members, {}, [](const auto& member) { return member.second->source().begin.line; });
    return members;
}

std::vector<const toml::node*> items_of(const toml::node& node) {
    if (!node.is_array()) return {&node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node.as_array()) items.push_back(&item);
    return items;
}

bool holds_tables(const toml::node& node) {
    return node.is_array() && std::ranges::all_of(items_of(node), &toml::node::is_table);
}

std::optional<std::vector<double>> numbers_of(const toml::node& node) {
    if (node.is_string()) return parse_numbers(node.as_string()->get());
    if (!node.is_array()) return std::nullopt;
    std::vector<double> numbers;
    for (const toml::node& item : *node.as_array()) {
        if (!item.is_number() || !std::isfinite(number_of(item))) return std::nullopt;
        numbers.push_back(number_of(item));
    }
    return numbers;
}

std::string toml_text(const toml::node& node) {
    if (node.is_boolean()) return fmt::to_string(node.as_boolean()->get());
    if (node.is_number()) return fmt::to_string(number_of(node) + 0.0);
    if (node.is_string()) return in_quotes(node.as_string()->get());
    if (node.is_value()) return "a date or time";
    std::vector<std::string> items;
    if (node.is_array()) {
        for (const toml::node& item : *node.as_array()) items.push_back(toml_text(item));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    for (const auto& [key, value] : members_of(*node.as_table())) {
        items.push_back(in_quotes(key) + " = " + toml_text(*value));
    }
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

}  // namespace navbake
