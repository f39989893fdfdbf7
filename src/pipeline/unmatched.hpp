#pragma once
// Reports the globs and costs that found nothing. One that may serve an asset which was not baked in this run gets a
// remark. Any other is a mistake, and gets a warning.

#include "pipeline/config/resolve.hpp"

namespace navbake::pipeline {

struct Unmatched {
    Warnings warnings;
    std::vector<std::string> remarks;

    void add(std::string message, bool may_serve_others);
};

/// For one bake, which read `files`. A `navbake.toml` may serve others if there is another asset below it.
[[nodiscard]] Unmatched unmatched_in_bake(const Config& config, const Matches& matches,
                                          std::span<const std::filesystem::path> files);

/// Gathers the matches of the assets of a batch.
class BatchMatches {
public:
    /// Returns the warnings that are this asset's alone: those of the settings file beside it.
    [[nodiscard]] Warnings add(const Config& config, const Matches& matches);

    /// For what no asset has matched. `is_complete` says that every asset below `folder` was added.
    [[nodiscard]] Unmatched finish(const std::filesystem::path& folder, bool is_complete,
                                   std::span<const Pattern> unmatched_rules) const;

private:
    std::set<Pattern> found_, missing_;
    Matches suggestions_;
};

}  // namespace navbake::pipeline
