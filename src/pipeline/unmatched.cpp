#include "pipeline/unmatched.hpp"

#include "pipeline/config/cascade.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

bool is_for_a_folder(const Pattern& pattern) { return pattern.file.filename() == kSettingsName; }

bool is_beside_an_asset(const Pattern& pattern) {
    return is_settings_name(pattern.file.filename().string()) && !is_for_a_folder(pattern);
}

/// Whether there is a mesh below `folder`, apart from some files and folders.
bool has_other_assets(const fs::path& folder, std::span<const fs::path> apart_from) {
    std::set<fs::path> own;
    for (const fs::path& path : apart_from) own.insert(identity_of(path));
    std::error_code error;
    fs::recursive_directory_iterator entry(identity_of(folder), fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.') || own.contains(entry->path())) {
            entry.disable_recursion_pending();
        } else if (scene::is_importable(entry->path())) {
            return true;
        }
    }
    return false;
}

bool lies_within(const fs::path& file, const fs::path& folder) {
    return *identity_of(file).lexically_relative(identity_of(folder)).begin() != "..";
}

}  // namespace

void Unmatched::add(std::string message, bool may_serve_others) {
    if (may_serve_others) {
        remarks.push_back(std::move(message) + " (unless it is for other assets)");
    } else {
        warnings.push_back({std::move(message)});
    }
}

Unmatched unmatched_in_bake(const Config& config, const Matches& matches, std::span<const fs::path> files) {
    Unmatched unmatched;
    for (const Pattern& pattern : config.patterns) {
        if (!pattern.is_missing_from(matches)) continue;
        unmatched.add(pattern.complaint(matches),
                      is_for_a_folder(pattern) && has_other_assets(pattern.file.parent_path(), files));
    }
    return unmatched;
}

Warnings BatchMatches::add(const Config& config, const Matches& matches) {
    suggestions_.add({.suggestions = matches.suggestions});
    Warnings own;
    for (const Pattern& pattern : config.patterns) {
        if (pattern.is_in(matches)) found_.insert(pattern);
        if (!pattern.is_missing_from(matches)) continue;
        if (is_beside_an_asset(pattern)) {
            own.push_back({pattern.complaint(matches)});
        } else {
            missing_.insert(pattern);
        }
    }
    return own;
}

Unmatched BatchMatches::finish(const fs::path& folder, bool is_complete,
                               std::span<const Pattern> unmatched_rules) const {
    const auto reaches_outside = [&](const Pattern& pattern) {
        if (!is_for_a_folder(pattern) || lies_within(pattern.file, folder)) return false;
        return has_other_assets(pattern.file.parent_path(), std::array{folder});
    };
    Unmatched unmatched;
    for (const Pattern& pattern : missing_) {
        if (!found_.contains(pattern))
            unmatched.add(pattern.complaint(suggestions_), !is_complete || reaches_outside(pattern));
    }
    // A shared file has rules for other folders, and a remark on each of those would be noise.
    for (const Pattern& rule : unmatched_rules) {
        if (!reaches_outside(rule)) unmatched.add(rule.complaint({}), !is_for_a_folder(rule));
    }
    return unmatched;
}

}  // namespace navbake::pipeline
