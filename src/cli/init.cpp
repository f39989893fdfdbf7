#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "pipeline/config/cascade.hpp"
#include "support/files.hpp"

namespace navbake::cli {
namespace {

Exit write_starter(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / pipeline::kSettingsName;
    if (exists(symlink_status(file))) {
        throw Error(Exit::cannot_write, file.string() + ": exists already; move it away to start afresh");
    }
    write_file(file, pipeline::starter_file());
    log_remark("wrote " + file.string());
    return Exit::done;
}

}  // namespace

Command init_command() {
    const auto folder = std::make_shared<std::filesystem::path>();
    Command command{
        .name = "init",
        .summary = "Write a navbake.toml that explains every setting",
        .examples = "navbake init assets",
        .run = [folder] { return write_starter(*folder); },
    };
    command.add({"DIR", "", "The folder to write it in. Default: the working folder."}, *folder);
    return command;
}

}  // namespace navbake::cli
