#include "pipeline/depfile.hpp"

#include <fmt/core.h>

#include <set>

#include "pipeline/value.hpp"
#include "support/error.hpp"

namespace navbake::pipeline {
namespace {

std::string escaped(const std::filesystem::path& path) {
    const std::string& name = path.native();
    // Make reads these as a recipe, an assignment or an order, and the escapes it has for them mislead Ninja.
    if (name.find_first_of("\n\r\t;=|") != std::string::npos || name.ends_with('\\')) {
        throw Error(Exit::cannot_write,
                    fmt::format("a depfile cannot name {}; rename it without ; = | tabs, line breaks or a final \\",
                                toml_text(name)));
    }
    std::string text;
    std::size_t backslashes = 0;
    for (const char c : name) {
        // Backslashes before an escape are doubled. Elsewhere they stand for themselves.
        if (c == ' ' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

}  // namespace

std::string depfile_rule(const std::filesystem::path& target, std::span<const std::filesystem::path> files) {
    std::string rule = escaped(target) + ':', empty_rules;
    std::set<std::string> seen;
    for (const std::filesystem::path& file : files) {
        const std::string name = escaped(file);
        if (!seen.insert(name).second) continue;
        rule += " \\\n  " + name;
        // A percent sign would make a pattern of the rule.
        if (seen.size() > 1 && name.find('%') == std::string::npos) empty_rules += name + ":\n";
    }
    return rule + '\n' + empty_rules;
}

}  // namespace navbake::pipeline
