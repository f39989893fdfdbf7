#include "pipeline/config/statements.hpp"

#include <fmt/core.h>

#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

// Each of these is empty for a field that is unset.
std::string text_of(bool field) { return field ? "true" : "false"; }
std::string text_of(int field) { return std::to_string(field); }
/// Adding zero turns -0 into 0.
std::string text_of(double field) { return fmt::format("{}", field + 0.0); }
std::string text_of(Axis field) { return fmt::format("\"{}\"", "xyz"[int(field)]); }
std::string text_of(LayerKind field) { return in_quotes(name_of(field)); }
std::string text_of(Vec3 p) { return fmt::format("[{}, {}, {}]", text_of(p.x), text_of(p.y), text_of(p.z)); }
std::string text_of(const Box& field) { return fmt::format("[{}, {}]", text_of(field.lo), text_of(field.hi)); }
std::string text_of(const std::string& field) { return in_quotes(field); }
std::string text_of(const std::filesystem::path& field) { return field.empty() ? "" : in_quotes(field.string()); }

template <class T>
std::string text_of(const std::optional<T>& field) {
    return field ? text_of(*field) : "";
}

template <class T>
std::string text_of(const std::vector<T>& field) {
    std::string text;
    for (const T& item : field) text += (text.empty() ? "[" : ", ") + text_of(item);
    return field.empty() ? "" : text + ']';
}

}  // namespace

std::vector<Statement> statements_of(const Setting& setting, SettingFields fields) {
    std::vector<Statement> statements;
    const std::string key(setting.name);
    const auto add = [&]<class T>(const T* field) {
        if constexpr (std::is_same_v<T, GlobRules>) {
            for (const auto& [name, globs] : *field)
                statements.push_back({fmt::format("{}.{}", key, name), text_of(globs)});
        } else if constexpr (std::is_same_v<T, AreaCosts>) {
            for (const auto& [name, cost] : *field)
                statements.push_back({key + '.' + (is_plain_name(name) ? name : in_quotes(name)), text_of(cost)});
        } else {
            statements.push_back({key, text_of(*field)});
        }
    };
    std::visit(add, setting.field(fields));
    std::erase_if(statements, [](const Statement& statement) { return statement.value.empty(); });
    return statements;
}

std::string value_text(const Setting& setting, const SettingFields& fields) {
    const std::vector<Statement> statements = statements_of(setting, fields);
    return statements.empty() ? "" : statements.front().value;
}

std::vector<Statement> own_statements_of(const AgentSettings& agent) {
    std::vector<Statement> statements;
    for (const Setting& setting : own_setting_table())
        std::ranges::move(statements_of(setting, {.agent = agent}), std::back_inserter(statements));
    return statements;
}

std::string to_toml(const Settings& settings) {
    std::string text;
    const auto add = [&](Setting::Scope scope, const SettingFields& fields) {
        for (const Setting& setting : setting_table()) {
            if (setting.scope != scope) continue;
            for (const auto& [key, value] : statements_of(setting, fields))
                text += fmt::format("{} = {}\n", key, value);
        }
    };
    add(Setting::Scope::scene, {settings});
    for (const AgentSettings& agent : settings.agents) {
        if (!agent.name.empty()) text += fmt::format("[[agent]]\nname = {}\n", in_quotes(agent.name));
        add(Setting::Scope::agent, {.agent = agent});
        for (const auto& [key, value] : own_statements_of(agent)) text += fmt::format("{} = {}\n", key, value);
    }
    return text;
}

}  // namespace navbake::pipeline
