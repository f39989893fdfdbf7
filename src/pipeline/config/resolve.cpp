#include "pipeline/config/resolve.hpp"

#include <fmt/core.h>

#include "pipeline/config/statements.hpp"

namespace navbake::pipeline {
namespace {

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

std::string value_of(const Assignment& given) { return value_text(*given.setting, given.parsed); }

/// `radius = 2 (navbake.toml:4)`.
std::string cited(const Assignment& given) {
    return fmt::format("{} = {} ({})", given.key(), value_of(given).empty() ? "[]" : value_of(given), given.origin);
}

/// An assignment that holds so far, and the place of its group among the groups.
struct Winner {
    const Assignment* given;
    std::size_t rank;
};

/// By key.
using Winners = std::map<std::string, Winner>;

class Resolver {
public:
    Resolver(std::span<const SettingGroup* const> groups, const SettingGroup& flags)
        : groups_(groups.begin(), groups.end()) {
        groups_.push_back(&flags);
    }

    Config run() {
        for (std::size_t rank = 0; rank < groups_.size(); ++rank) {
            for (const Assignment& given : groups_[rank]->assignments) enter({&given, rank}, common_);
        }
        SettingFields fields;
        apply(common_, fields);
        config_.settings = fields.bake;
        config_.run = fields.run;

        config_.settings.agents.clear();
        for (const std::string& name : agent_names()) config_.settings.agents.push_back(agent(name, fields));
        report_unused_by_agents();
        if (config_.settings.agents.empty()) config_.settings.agents = {fields.agent};

        for (const SettingGroup* group : groups_) add_markup(group->markup);
        return std::move(config_);
    }

private:
    void report(const Assignment& winner, const Assignment& loser, const std::string& whom) {
        if (winner.setting->scope == Setting::Scope::run || value_of(winner) == value_of(loser)) return;
        config_.overrides.insert(fmt::format("{} overrides {}{}", cited(winner), cited(loser), whom));
    }

    void enter(Winner next, Winners& winners, const std::string& whom = {}) {
        const auto [entry, is_new] = winners.try_emplace(next.given->key(), next);
        if (!is_new && entry->second.given->file != next.given->file) report(*next.given, *entry->second.given, whom);
        entry->second = next;
    }

    void apply(const Winners& winners, SettingFields& fields) {
        for (const auto& [key, winner] : winners) {
            assign(*winner.given, fields);
            config_.origins[fields.agent.name.empty() ? key : fields.agent.name + ':' + key] = winner.given->origin;
            for (Pattern& pattern : patterns_of(*winner.given)) config_.patterns.insert(std::move(pattern));
        }
    }

    [[nodiscard]] std::vector<std::string> agent_names() const {
        std::vector<std::string> names;
        for (const SettingGroup* group : groups_) {
            for (const SettingGroup::AgentSection& agent : group->agents) {
                if (std::ranges::count(names, agent.name) == 0) names.push_back(agent.name);
            }
        }
        return names;
    }

    AgentSettings agent(const std::string& name, SettingFields fields) {
        const std::string whom = " for the agent " + name;
        Winners own;
        for (std::size_t rank = 0; rank < groups_.size(); ++rank) {
            for (const SettingGroup::AgentSection& section : groups_[rank]->agents) {
                if (section.name != name) continue;
                for (const Assignment& given : section.assignments) enter({&given, rank}, own, whom);
            }
        }
        for (const auto& [key, common] : common_) {
            // An agent's own globs add to the common ones.
            if (key == "ignore" || !own.contains(key)) continue;
            const Winner mine = own.at(key);
            if (common.given->file.empty()) {
                report(*common.given, *mine.given, whom);
                own.erase(key);
            } else if (common.rank > mine.rank) {
                report(*mine.given, *common.given, whom);
            } else {
                replaced_by_[key].push_back(mine.given);
            }
        }
        fields.agent.name = name;
        apply(own, fields);
        return fields.agent;
    }

    void report_unused_by_agents() {
        for (const auto& [key, replacements] : replaced_by_) {
            if (replacements.size() < config_.settings.agents.size()) continue;
            const Assignment& common = *common_.at(key).given;
            if (std::ranges::any_of(replacements,
                                    [&](const Assignment* own) { return value_of(*own) == value_of(common); }))
                continue;
            config_.overrides.insert(fmt::format("every agent overrides {}", cited(common)));
        }
    }

    /// Takes out the earlier entries that have the name and the agents of a later one.
    template <class Entry>
    void drop_replaced(std::vector<Entry>& earlier, const std::vector<Entry>& later, std::string_view kind) {
        std::map<std::pair<std::string, std::vector<std::string>>, std::string> origins;
        for (const Entry& entry : later) origins.try_emplace({entry.name, entry.agents}, entry.origin);
        std::erase_if(earlier, [&](const Entry& entry) {
            const auto found = origins.find({entry.name, entry.agents});
            if (entry.name.empty() || found == origins.end()) return false;
            config_.overrides.insert(
                fmt::format("the {} {} ({}) overrides that of {}", kind, entry.name, found->second, entry.origin));
            return true;
        });
    }

    void add_markup(const Markup& more) {
        Markup& markup = config_.settings.markup;
        drop_replaced(markup.volumes, more.volumes, "volume");
        drop_replaced(markup.links, more.links, "link");
        markup.add(more);
    }

    std::vector<const SettingGroup*> groups_;
    Winners common_;
    /// By key: the agents' values that take the place of the common one.
    std::map<std::string, std::vector<const Assignment*>> replaced_by_;
    Config config_;
};

}  // namespace

Config resolve(std::span<const SettingGroup* const> groups, const SettingGroup& flags) {
    return Resolver(groups, flags).run();
}

Settings from_toml(std::string_view text) {
    const SettingsFile file = parse_settings(text, "the settings in a blob");
    return resolve(std::array{&file.groups.front()}, {}).settings;
}

scene::ImportSettings import_settings_of(std::string_view text) {
    SettingFields fields;
    for (const Assignment& given : parse_scene_settings(text)) assign(given, fields);
    return fields.bake.import;
}

}  // namespace navbake::pipeline
