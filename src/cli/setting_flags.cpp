#include "cli/setting_flags.hpp"

namespace navbake::cli {

void SettingFlags::add_to(Command& command) {
    const std::size_t first = command.flags.size();
    constexpr const char* kGroups[] = {"Agent", "Scene", "Options"};
    command.add({"--config", "FILE", "Settings to apply over those in the navbake.toml files above the asset."},
                config_file);
    for (const pipeline::Setting& setting : pipeline::setting_table()) {
        command.flags.push_back({
            .names = std::string("--").append(setting.name),
            .placeholder = std::string(setting.placeholder),
            .help = describe(setting),
            .group = kGroups[static_cast<int>(setting.scope)],
            .repeatable = setting.is_repeatable(),
            .take = [this, &setting](const std::string& text) { add_flag(given, setting, text); },
        });
    }
    command.flags.push_back({
        .names = "--markup",
        .placeholder = "MESH",
        .help = "Also read the volumes, links and seeds in this file. Default: none.",
        .group = kGroups[static_cast<int>(pipeline::Setting::Scope::scene)],
        .repeatable = true,
        .take = [this](const std::string& text) { given.markup.add({.files = {text}}); },
    });
    for (Flag& flag : std::span(command.flags).subspan(first)) {
        flag.take = [this, take = flag.take, prefix = flag.names + '='](const std::string& text) {
            take(text);
            typed.push_back(prefix + text);
        };
    }
}

}  // namespace navbake::cli
