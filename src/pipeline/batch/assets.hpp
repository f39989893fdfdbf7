#pragma once
// What a batch has to bake: the files below a folder, their settings, and which of them wait for which.

#include <set>

#include "pipeline/assembly.hpp"
#include "pipeline/config/cascade.hpp"

namespace navbake::pipeline {

struct Selection {
    /// Globs as `matches_path` takes them. No `include` means all.
    std::vector<std::string> include, exclude;
    /// Names below the folder, as they are. None means all.
    std::vector<std::string> only;
    /// This run's share, counted from 1.
    int shard = 1, shard_count = 1;
};

struct Asset {
    /// Relative to the source folder and to the output folder, with forward slashes.
    std::string name, output_name;
    std::filesystem::path source;
    /// May be null after a failure.
    std::shared_ptr<const Config> config;
    /// Why it cannot be baked, where that is plain already.
    std::optional<Error> failure;
    /// The assets that this assembly places, by index: as sources, and as the blobs that this batch makes of them.
    std::vector<std::size_t> placed_sources, placed_blobs;
};

struct Assets {
    /// This run's share, sorted by name.
    std::vector<Asset> chosen;
    /// The output of every asset in the folder, chosen or not.
    std::set<std::string> all_outputs;
    /// An assembly that names `dock.nav` beside `dock.obj` means the blob in the output folder.
    Redirects redirects;
    /// The globs of the selection that fit no asset.
    std::vector<std::string> unmatched_includes, unmatched_excludes;
    /// Every folder that was searched, starting with the top one.
    std::vector<std::filesystem::path> folders;
};

/// The assets that must be done in the same run as this one: the blobs that it places, and assemblies that may.
[[nodiscard]] std::vector<std::size_t> needs_of(const std::vector<Asset>& assets, std::size_t index);

/// Skips names that start with a dot, and the markup files of assets. An assembly brings along the assets whose blobs
/// it places, also into its shard. Throws `Exit::bad_input` for a folder that cannot be listed.
[[nodiscard]] Assets find_assets(const std::filesystem::path& folder, const std::filesystem::path& output_folder,
                                 const Selection& selection, Cascade& cascade);

}  // namespace navbake::pipeline
