// Slurm places the tasks and notices the loss of a node. Which commands have ended is read from their receipts.

#include <fmt/format.h>

#include <thread>

#include "pipeline/plan/run.hpp"
#include "support/files.hpp"
#include "support/platform/interrupts.hpp"
#include "support/platform/programs.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

/// The queue is asked less and less often, to spare the controller.
constexpr std::chrono::milliseconds kFirstPause(200), kLongestPause(5000);
/// So many answers in a row may fail, as while the controller restarts.
constexpr int kMostFailures = 60;

std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

/// Such as `0-7,12-12`.
std::string as_ranges(const std::set<std::size_t>& numbers) {
    std::string text;
    for (const std::size_t number : numbers) {
        if (!numbers.contains(number - 1)) text += fmt::format("{}{}-", text.empty() ? "" : ",", number);
        if (!numbers.contains(number + 1)) text += std::to_string(number);
    }
    return text;
}

/// Returns the id of the job.
std::string submit(const std::set<std::size_t>& wanted, std::size_t tasks, const RunRequest& request) {
    std::error_code failure;
    create_directories(request.folder.logs(), failure);
    check_written(request.folder.logs(), failure);
    const std::string script =
        fmt::format("exec {} run {} --share \"$SLURM_ARRAY_TASK_ID/{}\"", shell_word(platform::program_path().string()),
                    shell_word(request.folder.path.string()), tasks);
    // Slurm holds a requeued task back for minutes, so a lost one is submitted anew instead.
    std::vector<std::string> words{"sbatch", "--parsable", "--job-name=navbake", "--no-requeue", "--output=%A_%a.log"};
    words.insert(words.end(), request.sbatch_flags.begin(), request.sbatch_flags.end());
    words.insert(words.end(),
                 {"--chdir=" + request.folder.logs().string(), "--array=" + as_ranges(wanted), "--wrap=" + script});

    std::string answer = [&] {
        platform::ProgramResult result = platform::run_program(words);
        result.output.erase(result.output.find_last_not_of('\n') + 1);
        if (result.exit_code == 0) return result.output;
        throw Error(Exit::bad_settings, "cannot submit the job array: " + result.output);
    }();
    // Warnings may come before the id, and the name of a cluster after it.
    answer.erase(0, answer.rfind('\n') + 1);
    return answer.substr(0, answer.find(';'));
}

/// Nothing if the controller does not answer.
std::optional<bool> is_queued(const std::string& job) {
    // A task on a node that is gone stays in the state "completing" for as long as the node does.
    const platform::ProgramResult result = platform::run_program(std::vector<std::string>{
        "squeue", "--noheader", "--format=%F", "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--jobs=" + job});
    // Warnings may come between the lines of the tasks.
    if (result.exit_code == 0) return ('\n' + result.output).find('\n' + job + '\n') != std::string::npos;
    return result.output.find("Invalid job id") != std::string::npos ? std::optional(false) : std::nullopt;
}

}  // namespace

void run_on_slurm(const Plan& plan, std::span<const std::size_t> waiting, const RunRequest& request) {
    const std::size_t total = plan.commands.size(), tasks = std::min<std::size_t>(total, request.most_tasks);
    std::set<std::size_t> wanted;
    for (const std::size_t command : waiting) wanted.insert(command % tasks);
    const std::string job = submit(wanted, tasks, request);
    request.on_remark(fmt::format("submitted job {}: {} in {}", job, counted(waiting.size(), "command"),
                                  counted(wanted.size(), "task")));

    const Receipts receipts(request.folder, plan);
    std::vector<std::size_t> left(waiting.begin(), waiting.end());
    int failures = 0;
    for (auto pause = kFirstPause; !platform::Interrupts::pending(); pause = std::min(pause * 5 / 4, kLongestPause)) {
        std::this_thread::sleep_for(pause);
        const std::optional<bool> goes_on = is_queued(job);
        std::erase_if(left, [&](std::size_t command) { return receipts.has(command); });
        request.on_progress(total - left.size(), total);
        if (left.empty() || goes_on == false) return;
        failures = goes_on ? 0 : failures + 1;
        if (failures > kMostFailures)
            throw Error(Exit::limit_passed,
                        fmt::format("squeue tells nothing of job {}; run again once it has ended", job));
    }
    static_cast<void>(platform::run_program(std::vector<std::string>{"scancel", job}));
}

}  // namespace navbake::pipeline
