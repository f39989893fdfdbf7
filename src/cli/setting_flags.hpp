#pragma once

#include "cli/command.hpp"
#include "pipeline/config/cascade.hpp"

namespace navbake::cli {

/// A flag for each setting, and `--config`.
struct SettingFlags {
    pipeline::SettingGroup given;
    std::filesystem::path config_file;
    /// Each use of one of these flags, as `--name=value`.
    std::vector<std::string> typed;

    /// The command's `run` must keep this object alive.
    void add_to(Command& command);

    [[nodiscard]] pipeline::Cascade cascade() const { return pipeline::Cascade(given, config_file); }
};

}  // namespace navbake::cli
