#include "pipeline/plan/run.hpp"

#include <fmt/core.h>

#include <atomic>
#include <nlohmann/json.hpp>

#include "pipeline/sector_files.hpp"
#include "pipeline/version.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/platform/interrupts.hpp"
#include "support/wording.hpp"
#include "support/worker.hpp"

namespace navbake::pipeline {
namespace {

void run_here(const Plan& plan, std::span<const std::size_t> waiting, const RunRequest& request) {
    const Receipts receipts(request.folder, plan);
    const int threads = std::max(platform::core_count() / std::min(request.jobs, int(waiting.size())), 1);
    std::atomic<std::size_t> next = 0, done = plan.commands.size() - waiting.size();
    with_threads(request.jobs, [&] {
        parallel_for(request.jobs, [&](std::size_t) {
            for (std::size_t i = next++; i < waiting.size() && !platform::Interrupts::pending(); i = next++) {
                receipts.run(waiting[i], threads);
                request.on_progress(++done, plan.commands.size());
            }
        });
    });
}

void remove_stale_sectors(const Plan& plan) {
    std::set<std::filesystem::path> current;
    for (const PlannedCommand& command : plan.commands)
        current.insert(std::filesystem::path(command.target).filename());
    remove_other_sectors(plan.sector_folder, current);
}

platform::ProgramResult run_closing_batch(const Plan& plan, int jobs) {
    std::vector<std::string> words{platform::program_path().string()};
    words.insert(words.end(), plan.closing_arguments.begin(), plan.closing_arguments.end());
    words.push_back("--jobs=" + std::to_string(jobs));
    return platform::run_program(words);
}

Exit exit_of(int code) { return code <= int(Exit::cannot_write) ? Exit(code) : Exit::bad_input; }

}  // namespace

Exit CommandOutcome::exit_code() const { return receipt ? exit_of(receipt->exit_code) : Exit::bad_input; }

Exit RunResult::exit_code() const {
    Exit highest = closing ? exit_of(closing->exit_code) : Exit::done;
    for (const CommandOutcome& outcome : outcomes) highest = std::max(highest, outcome.exit_code());
    return highest;
}

RunResult run_plan(const Plan& plan, const RunRequest& request) {
    const Receipts receipts(request.folder, plan);
    std::vector<CommandOutcome> outcomes(plan.commands.size());
    std::vector<std::size_t> waiting;
    for (std::size_t command = 0; command < outcomes.size(); ++command) {
        if (!receipts.is_up_to_date(command)) waiting.push_back(command);
    }

    for (int attempt = 0; attempt <= request.retries && !waiting.empty() && !platform::Interrupts::pending();
         ++attempt) {
        if (attempt > 0) request.on_remark(fmt::format("trying {} again", counted(waiting.size(), "command")));
        for (const std::size_t command : waiting) {
            receipts.discard(command);
            ++outcomes[command].attempts;
        }
        (request.on_slurm ? run_on_slurm : run_here)(plan, waiting, request);
        std::erase_if(waiting, [&](std::size_t command) {
            const std::optional<Receipt> receipt = receipts.find(command);
            return receipt && !receipt->is_worth_retrying();
        });
    }

    for (std::size_t command = 0; command < outcomes.size(); ++command)
        outcomes[command].receipt = receipts.find(command);
    RunResult result{std::move(outcomes)};
    if (result.exit_code() != Exit::done || platform::Interrupts::pending()) return result;
    if (!plan.sector_folder.empty()) remove_stale_sectors(plan);
    if (!plan.closing_arguments.empty()) result.closing = run_closing_batch(plan, request.jobs);
    return result;
}

void run_share(const Plan& plan, const PlanFolder& folder, std::size_t task, std::size_t tasks) {
    const Receipts receipts(folder, plan);
    const char* cores = std::getenv("SLURM_CPUS_PER_TASK");
    for (std::size_t command = task; command < plan.commands.size(); command += tasks) {
        if (!receipts.has(command)) receipts.run(command, std::max(cores != nullptr ? std::atoi(cores) : 1, 1));
    }
}

std::string run_report(const Plan& plan, const RunResult& result, double seconds) {
    std::map<std::string, std::size_t> counts;
    std::uint64_t peak = peak_memory_bytes();
    std::string commands;
    for (const CommandOutcome& outcome : result.outcomes) {
        const Receipt receipt = outcome.receipt.value_or(Receipt{});
        const char* status = outcome.exit_code() != Exit::done ? "failed" : outcome.attempts > 0 ? "baked" : "cached";
        ++counts[status];
        if (outcome.attempts > 0) peak = std::max(peak, receipt.peak_memory_bytes);
        commands += commands.empty() ? "\n" : ",\n";
        commands += json_text({{"name", plan.commands[&outcome - result.outcomes.data()].name},
                               {"status", status},
                               {"exit", int(outcome.exit_code())},
                               {"attempts", outcome.attempts},
                               {"node", receipt.node},
                               {"seconds", receipt.seconds},
                               {"peak_memory_bytes", receipt.peak_memory_bytes},
                               {"log", receipt.log}});
    }
    Json closing;
    if (result.closing) closing = {{"exit", result.closing->exit_code}, {"log", result.closing->output}};
    return fmt::format(R"({{"version":"{}","seconds":{},"peak_memory_bytes":{},"baked":{},"cached":{},"failed":{},)"
                       "\"closing\":{},\"commands\":[{}\n]}}\n",
                       version(), seconds, peak, counts["baked"], counts["cached"], counts["failed"],
                       json_text(closing), commands);
}

}  // namespace navbake::pipeline
