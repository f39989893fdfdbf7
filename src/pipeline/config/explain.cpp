#include <fmt/core.h>

#include "pipeline/config/cascade.hpp"
#include "pipeline/config/statements.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

std::string markup_files(const Markup& markup) {
    std::string names;
    for (const std::filesystem::path& file : markup.files)
        names += (names.empty() ? "" : ", ") + in_quotes(file.string());
    return names.empty() ? "" : fmt::format("markup = [{}]\n", names);
}

std::string section_of(std::string_view header, const MarkupEntry& entry) {
    return fmt::format("\n{:<31} # {}\n{}", header, entry.origin, entry.text);
}

}  // namespace

std::string explain(const Config& config) {
    SettingFields fields{config.settings, {}, config.run};
    const auto origin_of = [&](const std::string& key) {
        auto found = config.origins.find(fields.agent.name + ':' + key);
        if (found == config.origins.end()) found = config.origins.find(key);
        return found == config.origins.end() ? "default" : found->second;
    };
    const auto line_of = [&](const Statement& statement) {
        std::string bare_key = statement.key;
        std::erase(bare_key, '"');
        return fmt::format("{:<31} # {}\n", statement.key + " = " + statement.value, origin_of(bare_key));
    };
    const auto lines = [&](Setting::Scope scope) {
        std::string text;
        for (const Setting& setting : setting_table()) {
            if (setting.scope != scope) continue;
            const std::vector<Statement> statements = statements_of(setting, fields);
            for (const Statement& statement : statements) text += line_of(statement);
            if (!statements.empty()) continue;
            text +=
                fmt::format("# {:<29} # {}: {}\n", setting.name, origin_of(std::string(setting.name)), setting.unset);
        }
        return text;
    };

    std::string common =
        lines(Setting::Scope::scene) + lines(Setting::Scope::run) + markup_files(config.settings.markup);
    std::string sections;
    for (const AgentSettings& agent : config.settings.agents) {
        fields.agent = agent;
        if (agent.name.empty()) {
            common.insert(0, lines(Setting::Scope::agent));
            continue;
        }
        sections += fmt::format("\n[[agent]]\nname = {}\n{}", in_quotes(agent.name), lines(Setting::Scope::agent));
        for (const Statement& statement : own_statements_of(agent)) sections += line_of(statement);
    }
    for (const MarkupVolume& volume : config.settings.markup.volumes) sections += section_of("[[volume]]", volume);
    for (const MarkupLink& link : config.settings.markup.links) sections += section_of("[[link]]", link);
    return common + sections;
}

}  // namespace navbake::pipeline
