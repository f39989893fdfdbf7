#pragma once
// The sources of settings, parsed and checked: flags, and files in the form of navbake.toml.

#include "pipeline/config/table.hpp"

namespace navbake::pipeline {

/// One checked value for one setting, from a file or a flag.
struct Assignment {
    const Setting* setting = nullptr;
    /// For a setting by name.
    std::string name;
    /// Such as `levels/navbake.toml:4` or `--radius`.
    std::string origin;
    /// The setting's field holds the value. The others are not used.
    SettingFields parsed;
    /// The settings file of `origin`. Empty for a flag.
    std::filesystem::path file;

    /// `radius`, or `cost.water`.
    [[nodiscard]] std::string key() const { return std::string(setting->name) + (name.empty() ? "" : ".") + name; }
};

/// Settings that apply together: the top of a file, one of its rules, or the flags.
struct SettingGroup {
    struct AgentSection {
        std::string name;
        std::vector<Assignment> assignments;
    };

    /// The assets that a rule applies to. Empty means all.
    std::vector<std::string> globs;
    /// Where a rule starts.
    std::string origin;
    std::vector<Assignment> assignments;
    std::vector<AgentSection> agents;
    /// With that of its agents.
    Markup markup;
};

struct SettingsFile {
    std::filesystem::path path;
    /// Files in the folders above do not apply.
    bool is_root = false;
    /// The top of the file, then each `[[rule]]`.
    std::vector<SettingGroup> groups;
};

/// Checks every value, even in rules that match nothing. Throws `Exit::bad_settings`, naming the file and the line.
[[nodiscard]] SettingsFile read_settings_file(const std::filesystem::path& path);
/// The same for text that is at hand. `path` names it in errors.
[[nodiscard]] SettingsFile parse_settings(std::string_view text, const std::filesystem::path& path);
/// The same for a blob's text, without its agents and without the keys that a newer navbake may have added.
[[nodiscard]] std::vector<Assignment> parse_scene_settings(std::string_view text);

/// Adds one use of a setting's flag. A repeatable one gathers its values. Throws `Exit::bad_settings`.
void add_flag(SettingGroup& flags, const Setting& setting, std::string text);

/// Whether a glob fits a relative path. One without a slash is tried on the name of the file and of each folder above
/// it. One with a slash is tried on the whole path, and on that of each folder above. `**/` may stand for no folder.
[[nodiscard]] bool matches_path(std::string_view glob, std::string_view path);

/// A navbake.toml that explains each key, and sets none.
[[nodiscard]] std::string starter_file();

}  // namespace navbake::pipeline
