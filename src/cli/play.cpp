#include <fmt/core.h>

#include <iostream>
#include <sstream>

#include "cli/commands.hpp"
#include "inspect/play/player.hpp"
#include "support/text.hpp"

namespace navbake::cli {
namespace {

struct Options {
    std::filesystem::path script;
    std::string layer;
};

Exit play(std::istream& script, inspect::Player player) {
    std::string line;
    for (std::size_t number = 1; std::getline(script, line); ++number) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        fmt::print("{}\n", player.answer(line, number));
        // A program at the other end of a pipe may wait for each answer.
        if (std::fflush(stdout) != 0) throw Error(Exit::cannot_write, "cannot write to standard output");
    }
    return Exit::done;
}

}  // namespace

Command play_command() {
    const auto options = std::make_shared<Options>();
    Command command{
        .name = "play",
        .summary = "Run a script of edits and questions on a live world, and answer each line in JSON",
        .examples = "navbake play docking.jsonl\nnavbake play - --layer walk < recorded.jsonl",
    };
    command.add({"SCRIPT", "", "One JSON object a line, or - for standard input.", true}, options->script);
    command.add({"--layer", "NAME", "The layer of each blob to use. Default: the first of the first blob."},
                options->layer);
    command.run = [options] {
        if (options->script == "-") return play(std::cin, {{}, options->layer});
        std::istringstream script(read_text(options->script));
        return play(script, {options->script.parent_path(), options->layer});
    };
    return command;
}

}  // namespace navbake::cli
