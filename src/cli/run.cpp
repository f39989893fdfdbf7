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
    bool force = false;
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

/// Passes on a line that another navbake printed, if it is a warning or an error. `name` goes before it.
bool log_finding(const std::string& name, const std::string& line) {
    const bool is_warning = line.starts_with("warning: ");
    if (!is_warning && !line.starts_with("error: ")) return false;
    const std::string text = line.substr(line.find(' ') + 1);
    (is_warning ? log_warning : log_error)(text.starts_with(name) ? text : fmt::format("{}: {}", name, text));
    return true;
}

void log_again(const std::string& name, const CommandOutcome& outcome) {
    if (!outcome.receipt) return log_error(name + ": never came to an end; see the logs in the plan's folder");
    std::istringstream lines(outcome.receipt->log);
    for (std::string line; std::getline(lines, line);) log_finding(name, line);
}

/// Passes on all that the closing batch printed, except its last count.
void log_closing(const std::string& output) {
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        if (log_finding("", line) || line.find(" cached, ") != std::string::npos) continue;
        log_remark(line);
    }
}

void warn_of_changed_sources(const pipeline::Plan& plan, const pipeline::PlanFolder& folder) {
    constexpr const char* kAdvice = "{}: {} the plan; run navbake plan again to bake the change";
    const auto planned = last_write_time(folder.file());
    for (const std::filesystem::path source : plan.sources) {
        if (!exists(source)) return log_warning(fmt::format(kAdvice, source.string(), "has gone since"));
        std::vector<std::filesystem::path> files = pipeline::settings_places(source);
        files.push_back(source);
        for (const std::filesystem::path& file : files) {
            if (std::error_code may_be_absent; last_write_time(file, may_be_absent) > planned)
                return log_warning(fmt::format(kAdvice, file.string(), "is newer than"));
        }
    }
}

void enter_working_folder(const pipeline::Plan& plan, const pipeline::PlanFolder& folder) {
    std::error_code failure;
    current_path(plan.working_folder, failure);
    if (!failure) return;
    throw Error(Exit::bad_input, fmt::format("{}: its commands run in {}: {}; plan again", folder.file().string(),
                                             plan.working_folder.string(), failure.message()));
}

pipeline::RunResult run_showing_progress(const pipeline::Plan& plan, pipeline::RunRequest request) {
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
    // The tasks of a job array rely on the lock of the run that submitted them.
    std::optional<platform::FileLock> lock;
    if (!options.share && exists(folder.lock_file())) lock.emplace(folder.lock_file());
    const pipeline::Plan plan = folder.read();
    check_outputs(std::array{Output{options.report, OutputKind::report}}, {}, options.force);
    if (!options.report.empty()) options.report = absolute(options.report);
    folder.path = canonical(folder.path / ".");
    enter_working_folder(plan, folder);
    if (options.share) {
        run_share(plan, folder, options.share->first, options.share->second);
        return Exit::done;
    }

    warn_of_changed_sources(plan, folder);
    const platform::Interrupts deferred;
    options.request.on_slurm |= !options.request.sbatch_flags.empty();
    const pipeline::RunResult result = run_showing_progress(plan, options.request);
    const std::vector<CommandOutcome>& outcomes = result.outcomes;
    if (platform::Interrupts::pending()) {
        log_error("interrupted; every output is whole, and the next run goes on from here");
        return Exit::answer_is_no;
    }
    std::size_t baked = 0, failed = 0;
    for (const CommandOutcome& outcome : outcomes) {
        if (outcome.attempts == 0) continue;
        const std::string& name = plan.commands[&outcome - outcomes.data()].name;
        log_again(name, outcome);
        ++(outcome.exit_code() == Exit::done ? baked : failed);
        if (outcome.exit_code() != Exit::done) fmt::print("failed {}\n", name);
    }
    if (result.closing) log_closing(result.closing->output);
    fmt::print("{} baked, {} cached, {} failed in {:.2f} s\n", baked, outcomes.size() - baked - failed, failed,
               clock.seconds());
    if (!options.report.empty()) write_file(options.report, run_report(plan, result, clock.seconds()));
    return result.exit_code();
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
    add_force_flag(command, options->force);
    command.flags.push_back(
        share_flag({"--share", "K/N", "What a task runs: each Nth command from K on that has no receipt."}, *options));
    return command;
}

}  // namespace navbake::cli
