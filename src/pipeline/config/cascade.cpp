#include "pipeline/config/cascade.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Messages and depfiles read best when what lies under the working folder is named from there.
fs::path short_path(const fs::path& full) {
    const fs::path relative = full.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? full : relative;
}

std::string relative_folder(const fs::path& from, const fs::path& to) {
    return from == to ? "" : to.lexically_relative(from).generic_string() + '/';
}

std::array<fs::path, 2> settings_beside(const fs::path& asset) {
    const auto named = [&](const fs::path& name) {
        return asset.parent_path() / fmt::format("{}.{}", name.string(), kSettingsName);
    };
    return {named(asset.stem()), named(asset.filename())};
}

}  // namespace

Cascade::Cascade(SettingGroup flags, const fs::path& config_file) : flags_(std::move(flags)) {
    if (!config_file.empty()) config_file_ = read_settings_file(config_file);
}

std::shared_ptr<const Config> Cascade::of_asset(const fs::path& asset, bool look_beside) {
    const std::vector<AppliedFile>& of_its_folder = sources_of(asset.parent_path());
    if (!look_beside) return combine(of_its_folder, asset.filename().string());

    std::vector<AppliedFile> sources = of_its_folder;
    for (const fs::path& beside : settings_beside(asset)) {
        if (const SettingsFile* file = file_if_present(beside)) sources.push_back({file});
    }
    return combine(sources, asset.filename().string());
}

std::shared_ptr<const Config> Cascade::of_folder(const fs::path& folder) { return combine(sources_of(folder), ""); }

std::vector<Pattern> Cascade::unmatched_rules() const {
    std::vector<Pattern> patterns;
    const auto add = [&](const SettingsFile& file) {
        for (const SettingGroup& rule : file.groups) {
            for (const std::string& glob : rule.globs) {
                if (!matched_globs_.contains(&glob))
                    patterns.push_back({rule.origin, "match", Pattern::Kind::asset, glob, file.path});
            }
        }
    };
    for (const auto& [path, file] : files_) add(file);
    if (config_file_) add(*config_file_);
    return patterns;
}

const SettingsFile* Cascade::file_if_present(const fs::path& path) {
    if (const auto known = files_.find(path); known != files_.end()) return &known->second;
    // A broken link counts as present, so that it is reported rather than passed over.
    std::error_code absent;
    if (!exists(symlink_status(path, absent))) return nullptr;
    return &files_.emplace(path, read_settings_file(path)).first->second;
}

const std::vector<Cascade::AppliedFile>& Cascade::sources_of(const fs::path& folder) {
    if (const auto known = sources_.find(folder.string()); known != sources_.end()) return known->second;

    const fs::path bottom = identity_of(folder);
    std::vector<AppliedFile> sources;
    for (fs::path above = bottom;; above = above.parent_path()) {
        const SettingsFile* file = file_if_present(short_path(above / kSettingsName));
        if (file != nullptr) sources.insert(sources.begin(), {file, relative_folder(above, bottom)});
        if ((file != nullptr && file->is_root) || !above.has_relative_path()) break;
    }
    if (config_file_) {
        if (config_file_->is_root) sources.clear();
        sources.push_back({&*config_file_, relative_folder(identity_of(config_file_->path.parent_path()), bottom)});
    }
    return sources_[folder.string()] = std::move(sources);
}

std::shared_ptr<const Config> Cascade::combine(std::span<const AppliedFile> sources, const std::string& asset_name) {
    std::vector<const SettingGroup*> groups;
    for (const AppliedFile& source : sources) {
        for (const SettingGroup& group : source.file->groups) {
            bool applies = group.globs.empty();
            for (const std::string& glob : group.globs) {
                if (asset_name.empty() || !matches_path(glob, source.asset_folder + asset_name)) continue;
                matched_globs_.insert(&glob);
                applies = true;
            }
            if (applies) groups.push_back(&group);
        }
    }
    std::shared_ptr<const Config>& shared = configs_[groups];
    if (!shared) {
        Config config = resolve(groups, flags_);
        for (const AppliedFile& source : sources) config.files.push_back(source.file->path);
        shared = std::make_shared<const Config>(std::move(config));
    }
    return shared;
}

std::vector<fs::path> settings_places(const fs::path& asset) {
    const std::array beside = settings_beside(asset);
    std::vector<fs::path> places(beside.begin(), beside.end());
    for (fs::path above = identity_of(asset.parent_path());; above = above.parent_path()) {
        places.push_back(above / kSettingsName);
        if (!above.has_relative_path()) return places;
    }
}

bool is_settings_name(std::string_view file_name) {
    const std::string lower = lower_case(file_name);
    return lower == kSettingsName || lower.ends_with(".navbake.toml");
}

}  // namespace navbake::pipeline
