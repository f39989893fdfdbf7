#include "pipeline/batch/assets.hpp"

#include <fmt/core.h>

#include "geometry/components.hpp"
#include "pipeline/config/part_markup.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

bool matches_any(const std::vector<std::string>& globs, const std::string& name) {
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) { return matches_path(glob, name); });
}

/// Tells assemblies from the TOML of other tools without parsing, so that a broken assembly is still reported.
bool places_parts(const fs::path& file) {
    try {
        std::string text = '\n' + read_text(file);
        std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '"' || c == '\''; });
        return text.find("\n[[part]]") != std::string::npos || text.find("\npart=[") != std::string::npos;
    } catch (const Error&) {
        return true;
    }
}

struct FolderScan {
    /// Of assets, relative to the folder.
    std::vector<std::string> names;
    /// `ships/frigate` for `ships/frigate.navbake.toml`.
    std::set<std::string, std::less<>> with_own_settings;
    std::vector<fs::path> folders;

    void add_folder(const fs::path& folder, const std::string& prefix, std::vector<fs::path> above) {
        // Links to folders are followed, except where they form a cycle.
        const fs::path identity = canonical(folder);
        if (std::count(above.begin(), above.end(), identity) > 0) return;
        above.push_back(identity);
        folders.push_back(folder);

        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const std::string name = entry.path().filename().string();
            std::error_code broken_link;
            if (name.starts_with('.')) continue;
            if (entry.is_directory(broken_link)) {
                add_folder(entry.path(), prefix + name + '/', above);
            } else if (is_settings_name(name)) {
                with_own_settings.insert(prefix + fs::path(name).stem().stem().string());
            } else if (!entry.is_other(broken_link)) {
                const bool is_asset = is_assembly(name) ? places_parts(entry.path()) : scene::is_importable(name);
                if (is_asset) names.push_back(prefix + name);
            }
        }
    }
};

std::string_view without_extension(std::string_view name) { return name.substr(0, name.rfind('.')); }

Asset asset_named(const std::string& name, const fs::path& folder, const FolderScan& scan, Cascade& cascade) {
    Asset asset{name, std::string(without_extension(name)) + ".nav", folder / name};
    const auto& own = scan.with_own_settings;
    try {
        asset.config = cascade.of_asset(asset.source, own.contains(name) || own.contains(without_extension(name)));
    } catch (const Error& error) {
        asset.failure = error;
    }
    return asset;
}

void drop_markup_files(std::vector<Asset>& assets) {
    std::set<fs::path> markup_files;
    const auto add = [&](const Markup& markup) {
        for (const fs::path& file : markup.files) markup_files.insert(identity_of(file));
    };
    for (Asset& asset : assets) {
        try {
            if (asset.config) add(asset.config->settings.markup);
            if (is_assembly(asset.source)) add(markup_in_assembly(asset.source));
        } catch (const Error& error) {
            asset.failure = error;
        }
    }
    if (markup_files.empty()) return;
    std::erase_if(assets, [&](const Asset& asset) { return markup_files.contains(identity_of(asset.source)); });
}

std::vector<std::string> unmatched(std::vector<std::string> globs, const std::vector<std::string>& names) {
    std::erase_if(globs, [&](const std::string& glob) {
        return std::ranges::any_of(names, [&](const std::string& name) { return matches_path(glob, name); });
    });
    return globs;
}

void refuse_shared_outputs(std::vector<Asset>& assets) {
    std::unordered_map<std::string_view, Asset*> owners;
    for (Asset& asset : assets) {
        const auto [owner, is_first] = owners.emplace(asset.output_name, &asset);
        if (is_first) continue;
        asset.failure = owner->second->failure =
            Error(Exit::bad_settings, fmt::format("{} and {} would both be baked to {}; rename or --exclude one",
                                                  owner->second->name, asset.name, asset.output_name));
    }
}

/// Fills in what each assembly places, and returns the redirects that this took.
Redirects link_assemblies(std::vector<Asset>& assets, const fs::path& folder, const fs::path& output_folder) {
    const auto is_one = [](const Asset& asset) { return is_assembly(asset.source); };
    if (std::none_of(assets.begin(), assets.end(), is_one)) return {};

    const fs::path here = fs::current_path();
    const auto identity = [&](const fs::path& path) { return (here / path).lexically_normal().string(); };
    std::unordered_map<std::string, std::size_t> by_source, by_output;
    Redirects redirects;
    for (std::size_t i = 0; i < assets.size(); ++i) {
        const fs::path output = output_folder / assets[i].output_name;
        by_source[identity(assets[i].source)] = by_output[identity(output)] = i;
        redirects[(folder / assets[i].output_name).lexically_normal()] = output;
    }

    for (Asset& asset : assets) {
        if (!is_one(asset) || asset.failure) continue;
        try {
            std::set<fs::path> sources;
            for (const AssemblyPart& part : read_assembly(asset.source, redirects).parts) sources.insert(part.source);
            for (const fs::path& source : sources) {
                const std::string key = identity(source);
                if (by_source.contains(key)) asset.placed_sources.push_back(by_source[key]);
                if (by_output.contains(key)) asset.placed_blobs.push_back(by_output[key]);
            }
        } catch (const Error& error) {
            asset.failure = error;
        }
    }
    return redirects;
}

std::vector<bool> choose(const std::vector<Asset>& assets, const Selection& selection) {
    std::vector<bool> chosen(assets.size());
    Components groups(assets.size());
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < assets.size(); ++i) {
        const bool is_included = selection.include.empty() || matches_any(selection.include, assets[i].name);
        if (is_included && (selection.only.empty() || std::ranges::count(selection.only, assets[i].name) > 0))
            open.push_back(i);
    }
    while (!open.empty()) {
        const std::size_t index = open.back();
        open.pop_back();
        if (chosen[index]) continue;
        chosen[index] = true;
        for (const std::size_t need : needs_of(assets, index)) {
            groups.join(index, need);
            open.push_back(need);
        }
    }

    // Groups go to the shards round-robin, in the order of their names, which is the same in every shard.
    std::vector<int> shard_of(assets.size());
    int assigned = 0;
    for (std::uint32_t i = 0; i < assets.size(); ++i) {
        if (!chosen[i]) continue;
        shard_of[i] = groups.root(i) == i ? assigned++ % selection.shard_count + 1 : shard_of[groups.root(i)];
        chosen[i] = shard_of[i] == selection.shard;
    }
    return chosen;
}

void keep_only(std::vector<Asset>& assets, const std::vector<bool>& chosen) {
    std::vector<Asset> kept;
    kept.reserve(assets.size());
    std::vector<std::size_t> new_index(assets.size());
    for (std::size_t i = 0; i < assets.size(); ++i) {
        new_index[i] = kept.size();
        if (chosen[i]) kept.push_back(std::move(assets[i]));
    }
    for (Asset& asset : kept) {
        for (std::vector<std::size_t>* parts : {&asset.placed_sources, &asset.placed_blobs}) {
            std::erase_if(*parts, [&](std::size_t part) { return !chosen[part]; });
            for (std::size_t& part : *parts) part = new_index[part];
        }
    }
    assets = std::move(kept);
}

}  // namespace

std::vector<std::size_t> needs_of(const std::vector<Asset>& assets, std::size_t index) {
    std::vector<std::size_t> needs = assets[index].placed_blobs;
    for (const std::size_t part : assets[index].placed_sources) {
        if (is_assembly(assets[part].source)) needs.push_back(part);
    }
    return needs;
}

Assets find_assets(const fs::path& folder, const fs::path& output_folder, const Selection& selection,
                   Cascade& cascade) {
    std::error_code absent;
    if (!is_directory(folder, absent)) {
        throw Error(Exit::bad_input, folder.string() + ": is no folder; name the folder that holds the assets");
    }
    FolderScan scan;
    try {
        scan.add_folder(folder, "", {});
    } catch (const fs::filesystem_error& error) {
        throw Error(Exit::bad_input,
                    fmt::format("{}: cannot list: {}", error.path1().string(), error.code().message()));
    }
    std::sort(scan.names.begin(), scan.names.end());

    for (const std::string& name : selection.only) {
        if (!std::ranges::binary_search(scan.names, name))
            throw Error(Exit::bad_input, fmt::format("{}: has no asset {}; check --only", folder.string(), name));
    }

    Assets result{.unmatched_includes = unmatched(selection.include, scan.names),
                  .unmatched_excludes = unmatched(selection.exclude, scan.names)};
    result.folders = std::move(scan.folders);
    std::ranges::sort(result.folders);
    std::vector<Asset>& assets = result.chosen;
    assets.reserve(scan.names.size());
    for (const std::string& name : scan.names) assets.push_back(asset_named(name, folder, scan, cascade));
    drop_markup_files(assets);
    for (const Asset& asset : assets) result.all_outputs.insert(result.all_outputs.end(), asset.output_name);
    std::erase_if(assets, [&](const Asset& asset) { return matches_any(selection.exclude, asset.name); });
    refuse_shared_outputs(assets);
    result.redirects = link_assemblies(assets, folder, output_folder);
    keep_only(assets, choose(assets, selection));

    for (Asset& asset : assets) {
        try {
            if (!asset.failure && is_assembly(asset.source))
                asset.config = config_with_parts(cascade, asset.source, result.redirects);
        } catch (const Error& error) {
            asset.failure = error;
        }
    }
    return result;
}

}  // namespace navbake::pipeline
