#pragma once

#include "cli/setting_flags.hpp"
#include "pipeline/bake.hpp"

namespace navbake::cli {

/// What `bake` and `merge` share: inputs and flags in, one blob and its side outputs out.
struct BakeJob {
    /// The first one decides which settings files apply.
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    /// Where each stage's result goes. Empty for nowhere.
    std::filesystem::path stages;
    SettingFlags settings;
    bool merge = false;
    bool force = false;
    /// The output folder of the batch that baked the parts. May be empty.
    std::filesystem::path parts;
    /// Where the steps of bakes are kept between runs. Empty for nowhere.
    std::filesystem::path cache_folder;
    std::optional<std::uint64_t> cache_bytes;
    bool watch = false;
    bool apart = false;

    /// Adds every flag but the inputs.
    void add_to(Command& command);
    /// With `watch`, it ends only by a signal, or if the first bake has bad settings or cannot write.
    [[nodiscard]] Exit run() const;
};

/// Adds what there is to say about the settings to the remarks and warnings of a bake, and logs them all.
void log_findings(const pipeline::Config& config, pipeline::Baked& baked);

/// For the commands that write one blob for each asset. They pass over a `sector` key, which is meant for `bake`.
void refuse_sector_flag(const SettingFlags& flags);

}  // namespace navbake::cli
