#include "pipeline/plan/run.hpp"

#include <fmt/core.h>

#include <atomic>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "support/files.hpp"
#include "support/platform/interrupts.hpp"
#include "support/platform/process.hpp"
#include "support/stopwatch.hpp"

namespace navbake::cli {
namespace {

using pipeline::CommandOutcome;

struct RunFlags {
    pipeline::RunRequest request{.jobs = platform::core_count()};
    std::filesystem::path report;
    /// The task of a job array, and how many there are.
    std::optional<std::pair<std::size_t, std::size_t>> share;
};

Flag share_flag(Flag flag, RunFlags& options) {
    flag.take = [flag, &options](const std::string& text) {
        auto& [task, tasks] = options.share.emplace();
        char slash = 0;
        std::istringstream(text) >> task >> slash >> tasks;
        if (slash != '/' || task >= tasks) refuse(flag, text, "K/N with K from 0 to below N, such as 0/4");
    };
    return flag;
}

/// Passes on the warnings and errors that a command printed.
void log_again(const std::string& name, const CommandOutcome& outcome) {
    if (!outcome.receipt) return log_error(name + ": never came to an end; see the logs in the plan's folder");
    std::istringstream lines(outcome.receipt->log);
    for (std::string line; std::getline(lines, line);) {
        const std::string text = line.substr(line.find(' ') + 1);
        const std::string named = text.starts_with(name) ? text : fmt::format("{}: {}", name, text);
        if (line.starts_with("warning: ")) log_warning(named);
        if (line.starts_with("error: ")) log_error(named);
    }
}

void warn_of_newer_sources(const pipeline::Plan& plan, const pipeline::PlanFolder& folder) {
    const auto planned = last_write_time(folder.file());
    for (const std::string& source : plan.sources) {
        std::error_code may_be_absent;
        if (std::filesystem::last_write_time(source, may_be_absent) > planned)
            return log_warning(source + ": is newer than the plan; run navbake plan again to bake the change");
    }
}

std::vector<CommandOutcome> run_showing_progress(const pipeline::Plan& plan, pipeline::RunRequest request) {
    constexpr std::size_t kLinesOfProgress = 10;
    ProgressBar bar;
    std::atomic<std::size_t> lines = 0;
    request.on_remark = log_remark;
    request.on_progress = [&](std::size_t done, std::size_t total) {
        const std::string text = fmt::format("{} of {} commands", done, total);
        bar.update("running", double(done) / double(total), text);
        // A cluster's run is mostly read in a log, which shows no bar.
        const std::size_t due = done * kLinesOfProgress / total;
        if (request.on_slurm && lines.exchange(due) < due) log_remark(text + " have ended");
    };
    return run_plan(plan, request);
}

Exit run_commands(RunFlags options) {
    const Stopwatch clock;
    pipeline::PlanFolder& folder = options.request.folder;
    if (folder.path.filename() == "plan.json") folder.path.remove_filename();
    const pipeline::Plan plan = folder.read();
    check_outputs(std::array{Output{options.report, OutputKind::report}}, {}, false);
    if (!options.report.empty()) options.report = absolute(options.report);
    folder.path = canonical(folder.path / ".");
    folder.create();
    current_path(plan.working_folder);
    if (options.share) {
        run_share(plan, folder, options.share->first, options.share->second);
        return Exit::done;
    }

    warn_of_newer_sources(plan, folder);
    const platform::Interrupts deferred;
    options.request.on_slurm |= !options.request.sbatch_flags.empty();
    const std::vector<CommandOutcome> outcomes = run_showing_progress(plan, options.request);
    if (platform::Interrupts::pending()) {
        log_error("interrupted; every output is whole, and the next run goes on from here");
        return Exit::answer_is_no;
    }
    Exit highest = Exit::done;
    std::size_t baked = 0, failed = 0;
    for (const CommandOutcome& outcome : outcomes) {
        if (outcome.attempts == 0) continue;
        const std::string& name = plan.commands[&outcome - outcomes.data()].name;
        log_again(name, outcome);
        highest = std::max(highest, outcome.exit_code());
        ++(outcome.exit_code() == Exit::done ? baked : failed);
        if (outcome.exit_code() != Exit::done) fmt::print("failed {}\n", name);
    }
    fmt::print("{} baked, {} cached, {} failed in {:.2f} s\n", baked, outcomes.size() - baked - failed, failed,
               clock.seconds());
    if (!options.report.empty()) write_file(options.report, run_report(plan, outcomes, clock.seconds()));
    return highest;
}

}  // namespace

Command run_command() {
    const auto options = std::make_shared<RunFlags>();
    Command command{
        .name = "run",
        .summary = "Run the commands of a plan that are out of date, here or on Slurm",
        .examples = "navbake run work\nnavbake run work --slurm --sbatch=--partition=bake --report run.json",
        .run = [options] { return run_commands(*options); },
    };
    pipeline::RunRequest& request = options->request;
    command.add({"PLAN", "", "The folder that plan wrote.", true}, request.folder.path);
    command.add({"-j,--jobs", "COUNT", "Commands at once on this machine. Default: one a core.", false, 1, 1024},
                request.jobs);
    command.add({"--slurm", "", "Submit a job array instead, and wait for it."}, request.on_slurm);
    command.add({"--sbatch", "FLAG", "A flag for sbatch, such as --sbatch=--mem=2G. Repeatable. It implies --slurm."},
                request.sbatch_flags);
    command.add({"--tasks", "COUNT", "Most tasks of the job array. Default: 1000.", false, 1, 1e6}, request.most_tasks);
    command.add({"--retries", "COUNT", "After a crash, a failed write or a lost node. Default: 2.", false, 0, 100},
                request.retries);
    command.add({"--report", "FILE", "Write each command's result, time, memory and log as JSON."}, options->report);
    command.flags.push_back(
        share_flag({"--share", "K/N", "What a task runs: each Nth command from K on that has no receipt."}, *options));
    return command;
}

}  // namespace navbake::cli
