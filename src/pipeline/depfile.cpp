#include "pipeline/side_outputs.hpp"

#include <fmt/core.h>

#include <set>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

enum class RuleSide { target, prerequisite };

/// Nothing if Make would read the name as something else however it is escaped: a recipe, an order or an assignment.
std::optional<std::string> escaped(const std::string& name, RuleSide side) {
    const std::string_view impossible = side == RuleSide::target ? "\n\r\t;|=" : "\n\r\t;|";
    const std::string_view special = side == RuleSide::target ? " #:%" : " #:=";
    if (name.find_first_of(impossible) != std::string::npos || name.ends_with('\\')) return std::nullopt;

    std::string text;
    std::size_t backslashes = 0;
    for (const char c : name) {
        // Backslashes before an escape are doubled. Elsewhere they stand for themselves.
        if (special.find(c) != std::string_view::npos) text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

std::string required(const std::string& name, RuleSide side) {
    if (auto text = escaped(name, side)) return *text;
    throw Error(Exit::cannot_write,
                fmt::format("a depfile cannot name {}; rename it without ; | = tabs, line breaks or a final \\",
                            in_quotes(name)));
}

}  // namespace

std::string depfile_rule(const std::filesystem::path& target, std::span<const std::filesystem::path> files) {
    std::string rule = required(target, RuleSide::target) + ':', empty_rules;
    std::set<std::string> seen;
    for (const std::filesystem::path& file : files) {
        if (!seen.insert(file).second) continue;
        rule += " \\\n  " + required(file, RuleSide::prerequisite);
        if (const auto name = escaped(file, RuleSide::target); name && seen.size() > 1) empty_rules += *name + ":\n";
    }
    return rule + '\n' + empty_rules;
}

}  // namespace navbake::pipeline
