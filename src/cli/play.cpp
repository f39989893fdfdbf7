#include <fmt/core.h>

#include <iostream>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "inspect/play/player.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace navbake::cli {
namespace {

struct PlayFlags {
    std::filesystem::path script, record;
    std::string layer;
    bool force = false;
};

Exit play(std::istream& script, const PlayFlags& options) {
    const std::array outputs{Output{options.record, OutputKind::recording}};
    check_outputs(outputs, {}, options.force);
    inspect::Player player(options.script.parent_path(), options.layer, !options.record.empty());

    std::string line;
    for (std::size_t number = 1; std::getline(script, line); ++number) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        fmt::print("{}\n", player.answer(line, number));
        // A program at the other end of a pipe may wait for each answer.
        if (std::fflush(stdout) != 0) throw Error(Exit::cannot_write, "cannot write to standard output");
    }

    check_outputs(outputs, {}, options.force);
    if (!options.record.empty()) write_file(options.record, player.recording());
    return Exit::done;
}

}  // namespace

Command play_command() {
    const auto options = std::make_shared<PlayFlags>();
    Command command{
        .name = "play",
        .summary = "Run a script of edits, questions and agents on a live world, and answer each line in JSON",
        .examples = "navbake play docking.jsonl\nnavbake play - --layer walk --record crowd.csv < crowd.jsonl",
    };
    command.add({"SCRIPT", "", "One JSON object a line, or - for standard input.", true}, options->script);
    command.add({"--layer", "NAME", "The layer of each blob to use. Default: the first of the first blob."},
                options->layer);
    command.add({"--record", "FILE", "Also write where each agent is after each step, as CSV."}, options->record);
    add_force_flag(command, options->force);
    command.run = [options] {
        if (options->script == "-") return play(std::cin, *options);
        std::istringstream script(read_text(options->script));
        return play(script, *options);
    };
    return command;
}

}  // namespace navbake::cli
