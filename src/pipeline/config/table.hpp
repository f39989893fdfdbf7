#pragma once
// The one list of settings. Flags, keys, help, `config`, `init` and the text in a blob all come from it.

#include <variant>

#include "pipeline/settings.hpp"

namespace navbake::pipeline {

/// Settings of the run, which leave the blob's bytes alone.
struct RunSettings {
    /// Zero means one for each core.
    int threads = 0;
    bool strict = false;
    /// The side of the squares that `bake` cuts a level into, in metres.
    std::optional<double> sector;
    /// Further outputs. Empty means none.
    std::filesystem::path hull, report, depfile;
};

/// All that a setting can change. `agent` is the one that is being read or written; `bake.agents` is not used.
struct SettingFields {
    Settings bake;
    AgentSettings agent;
    RunSettings run;
};

using GlobRules = std::vector<scene::GlobRule>;
using AreaCosts = std::map<std::string, double>;

/// The type of a field decides how its value is read and written.
using FieldPointer = std::variant<bool*, int*, double*, std::optional<double>*, std::optional<Axis>*,
                                  std::optional<Box>*, std::vector<LayerKind>*, std::vector<Vec3>*,
                                  std::vector<std::string>*, GlobRules*, AreaCosts*, std::filesystem::path*>;

struct Setting {
    enum class Scope { agent, scene, run };

    Scope scope;
    /// The key, and the flag without its dashes.
    std::string_view name;
    /// What help calls the value. Empty for a switch.
    std::string_view placeholder;
    std::string_view help;
    FieldPointer (*field)(SettingFields&);
    /// The range of a number, ends included.
    double least = 0, most = 0;
    /// What holds while a field without a default value is unset.
    std::string_view unset;
    /// A value for the starter file, where the default cannot serve as one.
    std::string_view example;

    /// Whether it has a value for each name, such as an area type: `cost.water = 4`, or `--cost water=4`.
    [[nodiscard]] bool is_by_name() const;
    /// One such name, for examples.
    [[nodiscard]] std::string_view sample_name() const { return name == "treat-as" ? "nav_cut" : "water"; }
    /// Whether its flag may be given several times.
    [[nodiscard]] bool is_repeatable() const;
};

[[nodiscard]] std::span<const Setting> setting_table();

/// Null if there is none. An underscore counts as a dash.
[[nodiscard]] const Setting* find_setting(std::string_view name);

/// The settings of the scene that an `[[agent]]` can have its own values for.
[[nodiscard]] std::span<const Setting> own_setting_table();

/// What a key means within an `[[agent]]`.
[[nodiscard]] const Setting* find_agent_setting(std::string_view name);

/// The help, with the range and the default.
[[nodiscard]] std::string describe(const Setting& setting);

/// Whether it can name an agent or an area type: letters, digits, `_` and `-`.
[[nodiscard]] bool is_plain_name(std::string_view name);

}  // namespace navbake::pipeline
