#include "pipeline/config/settings_file.hpp"

#include <fmt/core.h>

#include "pipeline/config/read_markup.hpp"
#include "pipeline/config/read_value.hpp"
#include "pipeline/config/section.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

using Keys = std::vector<std::string_view>;

constexpr std::string_view kForAllAgents = "is the same for all agents; move it above the first [[agent]]";

[[noreturn]] void fail(const std::string& origin, std::string_view cause) {
    throw Error(Exit::bad_settings, fmt::format("{}: {}", origin, cause));
}

std::vector<std::string> globs_of(const toml::table& rule) {
    std::vector<std::string> globs;
    if (const toml::node* match = rule.get("match")) {
        for (const toml::node* glob : items_of(*match)) globs.push_back(glob->value_or(std::string()));
    }
    if (globs.empty() || std::ranges::count(globs, "") > 0) {
        fail(location_of(rule), R"(a rule needs one or more globs, such as match = "ships/*")");
    }
    return globs;
}

Assignment assignment_of(const Setting& setting, const std::string& name, const toml::node& value) {
    Assignment given{
        .setting = &setting, .name = lower_case(name), .origin = location_of(value), .file = *value.source().path};
    read_value(given, value);
    if (setting.placeholder != "FILE") return given;

    // A settings file may come with an asset from anyone, so it cannot send output elsewhere.
    std::filesystem::path& output = *std::get<std::filesystem::path*>(setting.field(given.parsed));
    output = output.lexically_normal();
    if (output.is_absolute() || *output.begin() == "..") {
        fail(given.origin,
             fmt::format("{0} must lie in or below this file's folder; use --{0} for another", setting.name));
    }
    output = given.file.parent_path() / output;
    return given;
}

/// TOML reads `cost.door.001` as a table in a table.
void add_by_name(const Setting& setting, const std::string& prefix, const toml::table& table,
                 std::vector<Assignment>& assignments) {
    for (const auto& [name, value] : members_of(table)) {
        if (value->is_table()) {
            add_by_name(setting, prefix + name + '.', *value->as_table(), assignments);
        } else {
            assignments.push_back(assignment_of(setting, prefix + name, *value));
        }
    }
}

/// Every member of the table but those with `other_keys`.
std::vector<Assignment> assignments_of(const toml::table& table, Keys other_keys,
                                       decltype(&find_setting) find = find_setting) {
    std::vector<Assignment> assignments;
    for (const auto& [key, value] : members_of(table)) {
        if (std::ranges::count(other_keys, key) > 0) continue;
        const Setting* setting = find(key);
        if (setting == nullptr) {
            for (const Setting& known : setting_table()) other_keys.push_back(known.name);
            fail(location_of(*value), fmt::format("unknown key {}; the nearest valid key is \"{}\"", in_quotes(key),
                                                  nearest_word(key, other_keys)));
        } else if (!setting->is_by_name()) {
            assignments.push_back(assignment_of(*setting, "", *value));
        } else if (const toml::table* by_name = value->as_table()) {
            add_by_name(*setting, "", *by_name, assignments);
        } else {
            fail(location_of(*value),
                 fmt::format("{0} needs a name, as in {0}.{1} = {2}", key, setting->sample_name(), setting->example));
        }
    }
    return assignments;
}

SettingGroup group_of(const toml::table& table, Keys other_keys) {
    other_keys.insert(other_keys.end(), std::begin(kMarkupKeys), std::end(kMarkupKeys));
    SettingGroup group{
        .origin = location_of(table), .assignments = assignments_of(table, other_keys), .markup = read_markup(table)};
    for (const toml::table* section : sections_of(table, "agent")) {
        SettingGroup::AgentSection agent{
            (*section)["name"].value_or(std::string()),
            assignments_of(*section, {"name", "markup", "volume", "link"}, find_agent_setting)};
        if (!is_plain_name(agent.name)) {
            fail(location_of(*section), R"(an agent needs a name of letters, digits, _ and -, such as name = "human")");
        }
        if (std::ranges::count(group.agents, agent.name, &SettingGroup::AgentSection::name) > 0) {
            fail(location_of(*section), "two agents are named " + agent.name);
        }
        for (const Assignment& given : agent.assignments) {
            if (given.setting->scope == Setting::Scope::agent) continue;
            fail(given.origin, fmt::format("{} {}", given.key(), kForAllAgents));
        }
        if (const toml::node* files = section->get("markup"))
            fail(location_of(*files), fmt::format("markup {}", kForAllAgents));
        group.markup.add(read_markup(*section, agent.name));
        group.agents.push_back(std::move(agent));
    }
    return group;
}

bool matches_whole(std::string_view glob, std::string_view path) {
    if (matches_glob(glob, path)) return true;
    const std::size_t any_folders = glob.find("**/");
    if (any_folders == std::string_view::npos) return false;
    return matches_whole(std::string(glob).erase(any_folders, 3), path);
}

}  // namespace

SettingsFile read_settings_file(const std::filesystem::path& path) {
    std::string text;
    try {
        text = read_text(path);
    } catch (const Error& error) {
        throw Error(Exit::bad_settings, error.what());
    }
    return parse_settings(text, path);
}

SettingsFile parse_settings(std::string_view text, const std::filesystem::path& path) {
    const toml::table top = parse_toml(text, path);
    SettingsFile file{.path = path, .groups = {group_of(top, {"agent", "rule", "root"})}};
    if (const toml::node* root = top.get("root")) {
        if (!root->is_boolean()) fail(location_of(*root), "root must be true or false");
        file.is_root = root->as_boolean()->get();
    }
    for (const toml::table* rule : sections_of(top, "rule")) {
        file.groups.push_back(group_of(*rule, {"agent", "match"}));
        file.groups.back().globs = globs_of(*rule);
    }
    return file;
}

std::vector<Assignment> parse_scene_settings(std::string_view text) {
    const toml::table top = parse_toml(text, "the settings in a blob");
    Keys skipped;
    for (const auto& [key, value] : top) {
        const Setting* setting = find_setting(key.str());
        if (setting == nullptr || setting->scope != Setting::Scope::scene) skipped.push_back(key.str());
    }
    return assignments_of(top, skipped);
}

AgentSettings import_agent_of(std::string_view text, std::string_view layer) {
    const toml::table top = parse_toml(text, "the settings in a blob");
    for (const toml::table* table : sections_of(top, "agent")) {
        const Section section{*table, "agent"};
        AgentSettings agent{.name = section.text("name"), .ignore = section.texts("ignore")};
        if (agent.owns(layer)) return agent;
    }
    return {};
}

void add_flag(SettingGroup& flags, const Setting& setting, std::string text) {
    Assignment fresh{.setting = &setting, .origin = fmt::format("--{}", setting.name)};
    if (setting.is_by_name()) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            throw Error(Exit::bad_settings,
                        fmt::format("{} takes {}, not {}", fresh.origin, setting.placeholder, in_quotes(text)));
        }
        fresh.name = lower_case(text.substr(0, equals));
        text.erase(0, equals + 1);
    }
    const auto earlier = std::ranges::find(flags.assignments, fresh.key(), &Assignment::key);
    Assignment& given = earlier != flags.assignments.end() ? *earlier : flags.assignments.emplace_back(fresh);

    // Text that is no number stays a string, for `read_value` to refuse.
    if (setting.placeholder.empty() && (text == "true" || text == "false")) {
        read_value(given, toml::value<bool>(text == "true"));
    } else if (const std::optional<double> number = parse_number(text); number && setting.most > 0) {
        read_value(given, toml::value<double>(*number));
    } else {
        read_value(given, toml::value<std::string>(text));
    }
}

bool matches_path(std::string_view glob, std::string_view path) {
    if (glob.ends_with('/')) glob.remove_suffix(1);
    const bool is_anchored = glob.find('/') != std::string_view::npos;
    if (glob.starts_with("./")) glob.remove_prefix(1);
    if (glob.starts_with('/')) glob.remove_prefix(1);
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        if (matches_whole(glob, is_anchored ? path.substr(0, end) : path.substr(start, end - start))) return true;
        start = end + 1;
    }
    return false;
}

}  // namespace navbake::pipeline
