// The only file that sees CLI11. It splits the arguments and lays out help; values are read by their flags.

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "cli/log.hpp"
#include "pipeline/version.hpp"
#include "support/wording.hpp"

namespace navbake::cli {
namespace {

constexpr std::size_t kHelpColumn = 28, kHelpWidth = 100;

constexpr const char* kFooter = R"(Run `navbake COMMAND --help` for its flags and examples.

Exit codes:
  0  done
  1  the answer is no: no path, a failed check, a difference, or a warning under --strict
  2  bad flags or settings
  3  unreadable input or damaged blob
  4  nothing navigable, or a limit passed
  5  cannot write the output)";

std::string wrapped(std::string text) {
    for (std::size_t start = 0; text.size() - start > kHelpWidth - kHelpColumn;) {
        const std::size_t blank = text.rfind(' ', start + kHelpWidth - kHelpColumn);
        if (blank == std::string::npos || blank < start) break;
        text[blank] = '\n';
        start = blank + 1;
    }
    return text;
}

std::string example_lines(const std::string& examples) {
    std::string text = examples.find('\n') == std::string::npos ? "Example:\n  " : "Examples:\n  ";
    for (const char c : examples) text += c == '\n' ? std::string("\n  ") : std::string(1, c);
    return text;
}

bool is_positional(const Flag& flag) { return !flag.names.starts_with('-'); }
bool is_switch(const Flag& flag) { return flag.placeholder.empty() && !is_positional(flag); }

const CLI::Option* declare(CLI::App& app, const Flag& flag) {
    CLI::Option* option = is_switch(flag) ? app.add_flag(flag.names) : app.add_option(flag.names);
    option->description(wrapped(flag.help))->required(flag.required)->group(flag.group);
    if (is_switch(flag)) return option;

    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!is_positional(flag)) {
        // Exactly one value a use, so that `--seed -3,0,1 level.obj` takes neither -3 for a flag nor the input for a
        // seed.
        option->option_text(flag.placeholder + (flag.repeatable ? " ..." : ""));
    } else if (flag.repeatable) {
        option->expected(1, -1)->allow_extra_args();
    }
    return option;
}

[[noreturn]] void refuse_unknown(const std::string& word, std::span<const std::string_view> known,
                                 std::string_view what) {
    throw Error(Exit::bad_settings,
                fmt::format("unknown {} {}; the nearest is {}", what, word, nearest_word(word, known)));
}

/// Names a mistyped command or flag, which CLI11 would report as something missing or left over.
void check_spelling(std::span<const Command> commands, const CLI::App& app) {
    std::vector<std::string_view> known;
    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        known.emplace_back("--help");
        for (const Flag& flag : command.flags) {
            if (!is_positional(flag)) known.push_back(std::string_view(flag.names).substr(flag.names.rfind(',') + 1));
        }
        for (const std::string& word : app.remaining(true)) {
            if (word.starts_with("--") && word != "--") refuse_unknown(word.substr(0, word.find('=')), known, "flag");
        }
        return;
    }
    for (const Command& command : commands) known.push_back(command.name);
    for (const std::string& word : app.remaining()) {
        if (!word.starts_with('-')) refuse_unknown(word, known, "command");
    }
}

}  // namespace

Exit run_command_line(std::span<const Command> commands, int argc, const char* const* argv) {
    CLI::App app("Bakes navigation data for games. Lengths are metres, and a point is x,y,z.", "navbake");
    app.get_formatter()->column_width(kHelpColumn);
    app.set_version_flag("--version", fmt::format("navbake {}", pipeline::version()));
    app.require_subcommand(1);
    app.footer(kFooter);

    std::vector<std::vector<const CLI::Option*>> options;
    for (const Command& command : commands) {
        CLI::App& sub = *app.add_subcommand(command.name, command.summary);
        sub.footer(example_lines(command.examples));
        sub.add_flag_callback("-q,--quiet", hide_remarks, "Log only warnings and errors.");
        options.emplace_back();
        for (const Flag& flag : command.flags) options.back().push_back(declare(sub, flag));
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Exit::done;
    } catch (const CLI::ParseError& error) {
        check_spelling(commands, app);
        const auto chosen = app.get_subcommands();
        throw Error(Exit::bad_settings, fmt::format("{}; see `navbake {}--help`", error.what(),
                                                    chosen.empty() ? "" : chosen.front()->get_name() + ' '));
    }

    std::size_t chosen = 0;
    while (!app.got_subcommand(commands[chosen].name)) ++chosen;
    for (std::size_t i = 0; i < options[chosen].size(); ++i) {
        for (const std::string& text : options[chosen][i]->results()) commands[chosen].flags[i].take(text);
    }
    return commands[chosen].run();
}

}  // namespace navbake::cli
