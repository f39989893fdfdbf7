#pragma once

#include <set>

#include "pipeline/config/patterns.hpp"

namespace navbake::pipeline {

/// What holds for one asset.
struct Config {
    Settings settings;
    RunSettings run;
    /// The settings files that apply.
    std::vector<std::filesystem::path> files;
    /// Where each value that is no default came from, by key. An agent's keys start with its name and a colon.
    std::map<std::string, std::string> origins;
    /// The globs and costs that hold.
    std::set<Pattern> patterns;
    /// Says which values were given but do not hold. An agent or a rule that refines its own file is not listed.
    std::set<std::string> overrides;
};

/// Applies the groups in order and then the flags: first what is for all agents, then what is for each.
[[nodiscard]] Config resolve(std::span<const SettingGroup* const> groups, const SettingGroup& flags);

}  // namespace navbake::pipeline
