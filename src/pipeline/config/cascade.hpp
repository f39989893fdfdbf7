#pragma once

#include <memory>
#include <unordered_map>

#include "pipeline/config/resolve.hpp"

namespace navbake::pipeline {

constexpr std::string_view kSettingsName = "navbake.toml";

/// Finds the settings of assets. Later sources win: the defaults, `navbake.toml` in each folder down to the asset's,
/// the `--config` file, the file beside the asset, the flags. Each file is read once. Throws `Exit::bad_settings`.
class Cascade {
public:
    /// `config_file` may be empty.
    explicit Cascade(SettingGroup flags = {}, const std::filesystem::path& config_file = {});

    /// Assets with the same files and rules share one result. A caller that has listed the folder, and knows that no
    /// file lies beside the asset, can skip the search for one.
    std::shared_ptr<const Config> of_asset(const std::filesystem::path& asset, bool look_beside = true);
    /// What holds in a folder before any rule.
    std::shared_ptr<const Config> of_folder(const std::filesystem::path& folder);

    /// The globs of rules, in the files that were read, that fit none of the assets asked for so far.
    [[nodiscard]] std::vector<Pattern> unmatched_rules() const;

private:
    /// A file, and the asset's folder relative to the file's: empty, or ending in a slash.
    struct AppliedFile {
        const SettingsFile* file;
        std::string asset_folder;
    };

    const SettingsFile* file_if_present(const std::filesystem::path& path);
    const std::vector<AppliedFile>& sources_of(const std::filesystem::path& folder);
    std::shared_ptr<const Config> combine(std::span<const AppliedFile> sources, const std::string& asset_name);

    SettingGroup flags_;
    std::optional<SettingsFile> config_file_;
    std::map<std::filesystem::path, SettingsFile> files_;
    std::unordered_map<std::string, std::vector<AppliedFile>> sources_;
    std::map<std::vector<const SettingGroup*>, std::shared_ptr<const Config>> configs_;
    /// Those of `SettingGroup::globs` that fit an asset.
    std::set<const std::string*> matched_globs_;
};

/// Every place where a settings file would apply to the asset, whether there is one or not.
[[nodiscard]] std::vector<std::filesystem::path> settings_places(const std::filesystem::path& asset);

/// Whether the name is that of a folder's settings or of an asset's, such as `ship.navbake.toml`.
[[nodiscard]] bool is_settings_name(std::string_view file_name);

/// Every value as TOML, with its origin as a comment.
[[nodiscard]] std::string explain(const Config& config);

}  // namespace navbake::pipeline
