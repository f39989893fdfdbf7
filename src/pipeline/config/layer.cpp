#include "pipeline/config/layer.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

using Kind = Value::Kind;
using Words = std::vector<std::string_view>;

void check(const Assignment& assignment) {
    SettingFields scratch;
    assign(assignment, scratch);
}

class FileReader {
public:
    explicit FileReader(std::filesystem::path path) : path_(std::move(path)) {}

    [[nodiscard]] SettingsFile read(const Value& top) const {
        SettingsFile file{path_, false, {layer(top, {"agent", "rule", "root"})}};
        if (const Value* root = top.find("root")) {
            if (root->kind != Kind::boolean) fail(*root, "root must be true or false");
            file.is_root = root->number != 0;
        }
        for (const Value& rule : sections(top, "rule")) {
            file.layers.push_back(layer(rule, {"agent", "match"}));
            file.layers.back().globs = globs(rule);
        }
        return file;
    }

private:
    [[nodiscard]] std::string origin(const Value& at) const { return fmt::format("{}:{}", path_.string(), at.line); }

    [[noreturn]] void fail(const Value& at, std::string_view cause) const {
        throw Error(Exit::bad_settings, fmt::format("{}: {}", origin(at), cause));
    }

    [[nodiscard]] std::span<const Value> sections(const Value& table, std::string_view name) const {
        const Value* list = table.find(name);
        if (list == nullptr) return {};
        const auto is_table = [](const Value& item) { return item.kind == Kind::table; };
        if (list->kind != Kind::list || !std::all_of(list->items.begin(), list->items.end(), is_table)) {
            fail(*list, fmt::format("start each {0} with [[{0}]], in double brackets", name));
        }
        return list->items;
    }

    [[nodiscard]] std::vector<std::string> globs(const Value& rule) const {
        const Value& match = rule["match"];
        std::vector<std::string> result;
        for (const Value& glob : match.kind == Kind::list ? std::span(match.items) : std::span(&match, 1)) {
            result.push_back(glob.text);
        }
        if (result.empty() || std::count(result.begin(), result.end(), "") > 0) {
            fail(rule, R"(a rule needs one or more globs, such as match = "ships/*")");
        }
        return result;
    }

    [[nodiscard]] Layer layer(const Value& table, const Words& other_keys) const {
        Layer result{.assignments = assignments(table, other_keys)};
        for (const Value& section : sections(table, "agent")) {
            Layer::Agent agent{section["name"].text, assignments(section, {"name"})};
            if (!is_plain_name(agent.name)) {
                fail(section, R"(an agent needs a name of letters, digits, _ and -, such as name = "human")");
            }
            for (const Layer::Agent& earlier : result.agents) {
                if (earlier.name == agent.name) fail(section, fmt::format("two agents are named {}", agent.name));
            }
            for (const Assignment& given : agent.assignments) {
                if (given.setting->scope == Setting::Scope::agent) continue;
                fail(given.value,
                     fmt::format("{} is the same for all agents; move it above the first [[agent]]", given.key()));
            }
            result.agents.push_back(std::move(agent));
        }
        return result;
    }

    [[nodiscard]] std::vector<Assignment> assignments(const Value& table, const Words& other_keys) const {
        std::vector<Assignment> result;
        for (const Value& member : table.items) {
            if (std::count(other_keys.begin(), other_keys.end(), member.key) > 0) continue;
            const Setting* setting = find_setting(member.key);
            if (setting == nullptr) refuse_key(member, other_keys);
            if (!setting->is_by_name()) {
                result.push_back({setting, "", member, origin(member)});
            } else if (member.kind == Kind::table) {
                for (const Value& one : member.items)
                    result.push_back({setting, lower_case(one.key), one, origin(one)});
            } else {
                fail(member, fmt::format("{0} needs a name, as in {0}.{1} = {2}", member.key, setting->sample_name(),
                                         setting->example));
            }
        }
        for (Assignment& given : result) {
            check(given);
            if (given.setting->placeholder == "FILE") given.value.text = output_path(given.value);
        }
        return result;
    }

    /// A settings file may come with an asset from anyone, so it cannot send output elsewhere.
    [[nodiscard]] std::string output_path(const Value& value) const {
        const auto name = std::filesystem::path(value.text).lexically_normal();
        if (name.is_absolute() || *name.begin() == "..") {
            fail(value, fmt::format("{0} must lie in or below this file's folder; use --{0} for another", value.key));
        }
        return (path_.parent_path() / name).string();
    }

    [[noreturn]] void refuse_key(const Value& member, Words keys) const {
        for (const Setting& setting : setting_table()) keys.push_back(setting.name);
        fail(member, fmt::format("unknown key {}; the nearest valid key is \"{}\"", toml_text(member.key),
                                 nearest_word(member.key, keys)));
    }

    std::filesystem::path path_;
};

/// Text that is no number stays text, for `assign` to refuse.
Value flag_value(const Setting& setting, const std::string& text) {
    if (setting.placeholder.empty() && (text == "true" || text == "false")) return text == "true";
    const std::optional<double> number = setting.most > 0 ? parse_number(text) : std::nullopt;
    return number ? Value(*number) : Value(text);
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
    return FileReader(path).read(parse_toml(text, path));
}

void add_flag(Layer& flags, const Setting& setting, const std::string& text) {
    Assignment given{&setting, "", flag_value(setting, text), fmt::format("--{}", setting.name)};
    if (setting.is_by_name()) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            throw Error(Exit::bad_settings,
                        fmt::format("{} takes {}, not {}", given.origin, setting.placeholder, toml_text(text)));
        }
        given.name = lower_case(text.substr(0, equals));
        given.value = flag_value(setting, text.substr(equals + 1));
    }
    check(given);

    if (setting.is_repeatable() && given.value.kind == Kind::text) {
        for (Assignment& earlier : flags.assignments) {
            if (earlier.key() == given.key()) return earlier.value.items.push_back(given.value);
        }
        given.value = Value::list({given.value});
    }
    flags.assignments.push_back(std::move(given));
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
