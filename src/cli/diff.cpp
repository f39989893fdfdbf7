#include "inspect/diff/diff.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "cli/commands.hpp"

namespace navbake::cli {
namespace {

struct DiffFlags {
    std::filesystem::path before, after;
    bool json = false, full = false;
};

Exit print_diff(const DiffFlags& options) {
    const blob::File before = blob::File::read(options.before), after = blob::File::read(options.after);
    const inspect::Diff diff = inspect::compare(*before, *after);
    fmt::print("{}", options.json ? diff_json(diff) : diff_text(diff, options.full));
    return diff.identical ? Exit::done : Exit::answer_is_no;
}

}  // namespace

Command diff_command() {
    const auto options = std::make_shared<DiffFlags>();
    Command command{
        .name = "diff",
        .summary = "Say what changed between two blobs, and where; exit 1 if they differ",
        .examples = "navbake diff yesterday.nav today.nav",
        .run = [options] { return print_diff(*options); },
    };
    command.add({"BEFORE", "", "The older blob.", true}, options->before);
    command.add({"AFTER", "", "The newer blob.", true}, options->after);
    command.add({"--json", "", "Print JSON, with every change."}, options->json);
    command.add({"--full", "", "List every change. Default: the five largest of each kind."}, options->full);
    return command;
}

}  // namespace navbake::cli
