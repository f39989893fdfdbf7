#include "pipeline/config/cascade.hpp"

#include <fmt/core.h>

#include "pipeline/config/statements.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Absolute, and without `..` or a final slash. Links stay, so a linked asset takes the settings of where it appears.
fs::path full_path(const fs::path& folder) {
    const fs::path full = fs::absolute(folder.empty() ? "." : folder).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

/// Messages and depfiles read best when what lies under the working folder is named from there.
fs::path short_path(const fs::path& full) {
    const fs::path relative = full.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? full : relative;
}

std::string relative_folder(const fs::path& from, const fs::path& to) {
    return from == to ? "" : to.lexically_relative(from).generic_string() + '/';
}

/// Copies the assignment's value into its field. One that goes by name leaves the other names alone.
void assign(Assignment given, SettingFields& fields) {
    const auto copy = [&]<class T>(T* field) {
        const T& value = *std::get<T*>(given.setting->field(given.parsed));
        if constexpr (std::is_same_v<T, GlobRules>) {
            // Sorted by name, so that the blob does not depend on the order of the files and flags that named them.
            std::erase_if(*field, [&](const scene::GlobRule& rule) { return rule.name == given.name; });
            field->insert(std::ranges::lower_bound(*field, given.name, {}, &scene::GlobRule::name), value.front());
        } else if constexpr (std::is_same_v<T, AreaCosts>) {
            (*field)[given.name] = value.at(given.name);
        } else {
            *field = value;
        }
    };
    std::visit(copy, given.setting->field(fields));
}

Config config_of(std::span<const SettingGroup* const> groups, const SettingGroup& flags) {
    Config config;
    const auto apply = [&](std::span<const Assignment> assignments, SettingFields& fields) {
        for (const Assignment& given : assignments) {
            assign(given, fields);
            config.origins[fields.agent.name.empty() ? given.key() : fields.agent.name + ':' + given.key()] =
                given.origin;
        }
    };

    SettingFields common;
    std::vector<std::string> names;
    for (const SettingGroup* group : groups) {
        apply(group->assignments, common);
        for (const SettingGroup::AgentSection& agent : group->agents) {
            if (std::count(names.begin(), names.end(), agent.name) == 0) names.push_back(agent.name);
        }
    }
    apply(flags.assignments, common);
    config.settings = common.bake;
    config.run = common.run;

    config.settings.agents.assign(std::max<std::size_t>(names.size(), 1), common.agent);
    for (std::size_t i = 0; i < names.size(); ++i) {
        SettingFields own = common;
        own.agent.name = names[i];
        for (const SettingGroup* group : groups) {
            for (const SettingGroup::AgentSection& agent : group->agents) {
                if (agent.name == names[i]) apply(agent.assignments, own);
            }
        }
        apply(flags.assignments, own);
        config.settings.agents[i] = own.agent;
    }
    return config;
}

}  // namespace

Settings from_toml(std::string_view text) {
    const SettingsFile file = parse_settings(text, "the settings in a blob");
    return config_of(std::array{&file.groups.front()}, {}).settings;
}

scene::ImportSettings import_settings_of(std::string_view text) {
    SettingFields fields;
    for (const Assignment& given : parse_scene_settings(text)) assign(given, fields);
    return fields.bake.import;
}

Cascade::Cascade(SettingGroup flags, const fs::path& config_file) : flags_(std::move(flags)) {
    if (!config_file.empty()) config_file_ = read_settings_file(config_file);
}

std::shared_ptr<const Config> Cascade::of_asset(const fs::path& asset, bool look_beside) {
    const std::vector<AppliedFile>& of_its_folder = sources_of(asset.parent_path());
    if (!look_beside) return combine(of_its_folder, asset.filename().string());

    std::vector<AppliedFile> sources = of_its_folder;
    for (const fs::path& name : {asset.stem(), asset.filename()}) {
        const fs::path beside = asset.parent_path() / fmt::format("{}.{}", name.string(), kSettingsName);
        if (const SettingsFile* file = file_if_present(beside)) sources.push_back({file});
    }
    return combine(sources, asset.filename().string());
}

std::shared_ptr<const Config> Cascade::of_folder(const fs::path& folder) { return combine(sources_of(folder), ""); }

const SettingsFile* Cascade::file_if_present(const fs::path& path) {
    if (const auto known = files_.find(path); known != files_.end()) return &known->second;
    // A broken link counts as present, so that it is reported rather than passed over.
    std::error_code absent;
    if (!exists(symlink_status(path, absent))) return nullptr;
    return &files_.emplace(path, read_settings_file(path)).first->second;
}

const std::vector<Cascade::AppliedFile>& Cascade::sources_of(const fs::path& folder) {
    if (const auto known = sources_.find(folder.native()); known != sources_.end()) return known->second;

    const fs::path bottom = full_path(folder);
    std::vector<AppliedFile> sources;
    for (fs::path above = bottom;; above = above.parent_path()) {
        const SettingsFile* file = file_if_present(short_path(above / kSettingsName));
        if (file != nullptr) sources.insert(sources.begin(), {file, relative_folder(above, bottom)});
        if ((file != nullptr && file->is_root) || !above.has_relative_path()) break;
    }
    if (config_file_) {
        if (config_file_->is_root) sources.clear();
        sources.push_back({&*config_file_, relative_folder(full_path(config_file_->path.parent_path()), bottom)});
    }
    return sources_[folder.native()] = std::move(sources);
}

std::shared_ptr<const Config> Cascade::combine(std::span<const AppliedFile> sources, const std::string& asset_name) {
    std::vector<const SettingGroup*> groups;
    for (const AppliedFile& source : sources) {
        const auto fits = [&](const std::string& glob) {
            return !asset_name.empty() && matches_path(glob, source.asset_folder + asset_name);
        };
        for (const SettingGroup& group : source.file->groups) {
            if (group.globs.empty() || std::any_of(group.globs.begin(), group.globs.end(), fits)) {
                groups.push_back(&group);
            }
        }
    }
    std::shared_ptr<const Config>& shared = configs_[groups];
    if (!shared) {
        Config config = config_of(groups, flags_);
        for (const AppliedFile& source : sources) config.files.push_back(source.file->path);
        shared = std::make_shared<const Config>(std::move(config));
    }
    return shared;
}

bool is_settings_name(std::string_view file_name) {
    const std::string lower = lower_case(file_name);
    return lower == kSettingsName || lower.ends_with(".navbake.toml");
}

std::string explain(const Config& config) {
    SettingFields fields{config.settings, {}, config.run};
    const auto origin_of = [&](const std::string& key) {
        auto found = config.origins.find(fields.agent.name + ':' + key);
        if (found == config.origins.end()) found = config.origins.find(key);
        return found == config.origins.end() ? "default" : found->second;
    };
    const auto lines = [&](Setting::Scope scope) {
        std::string text;
        for (const Setting& setting : setting_table()) {
            if (setting.scope != scope) continue;
            const std::vector<Statement> statements = statements_of(setting, fields);
            for (const auto& [key, value] : statements)
                text += fmt::format("{:<31} # {}\n", key + " = " + value, origin_of(key));
            if (!statements.empty()) continue;
            text +=
                fmt::format("# {:<29} # {}: {}\n", setting.name, origin_of(std::string(setting.name)), setting.unset);
        }
        return text;
    };

    const std::string common = lines(Setting::Scope::scene) + lines(Setting::Scope::run);
    std::string agents;
    for (const AgentSettings& agent : config.settings.agents) {
        fields.agent = agent;
        if (agent.name.empty()) return lines(Setting::Scope::agent) + common;
        agents += fmt::format("\n[[agent]]\nname = {}\n{}", in_quotes(agent.name), lines(Setting::Scope::agent));
    }
    return common + agents;
}

}  // namespace navbake::pipeline
