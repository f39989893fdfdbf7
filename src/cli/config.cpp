#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/setting_flags.hpp"

namespace navbake::cli {
namespace {

struct ConfigFlags {
    std::filesystem::path asset;
    SettingFlags settings;
};

Exit print_config(const ConfigFlags& options) {
    if (!exists(options.asset)) throw Error(Exit::bad_input, options.asset.string() + ": there is no such asset");
    pipeline::Cascade cascade = options.settings.cascade();
    const auto config =
        is_directory(options.asset) ? cascade.of_folder(options.asset) : cascade.of_asset(options.asset);
    fmt::print("{}", explain(*config));
    for (const std::string& remark : config->overrides) log_remark(remark);
    return Exit::done;
}

}  // namespace

Command config_command() {
    const auto options = std::make_shared<ConfigFlags>();
    Command command{
        .name = "config",
        .summary = "Print the settings of an asset, and where each came from",
        .examples = "navbake config assets/ships/frigate.glb",
        .run = [options] { return print_config(*options); },
    };
    command.add({"ASSET", "", "A mesh, a voxel map, an assembly or a folder.", true}, options->asset);
    options->settings.add_to(command);
    return command;
}

}  // namespace navbake::cli
