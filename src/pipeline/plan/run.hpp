#pragma once
// Runs what is out of date of a plan, on this machine or on Slurm. The current folder must be the plan's working
// folder.

#include "pipeline/plan/receipts.hpp"
#include "support/platform/programs.hpp"

namespace navbake::pipeline {

struct RunRequest {
    /// Absolute.
    PlanFolder folder;
    /// How often a command is tried again after a crash, a failed write, or the loss of its node.
    int retries = 2;
    /// Commands at once on this machine.
    int jobs = 1;

    bool on_slurm = false;
    /// The most tasks of a job array. Each runs its share of the commands in turn.
    int most_tasks = 1000;
    std::vector<std::string> sbatch_flags;

    std::function<void(std::string_view)> on_remark;
    /// Told from any thread how many of how many commands have ended.
    std::function<void(std::size_t done, std::size_t total)> on_progress;
};

struct CommandOutcome {
    /// Zero if it was up to date.
    int attempts = 0;
    /// None if no attempt came to an end.
    std::optional<Receipt> receipt;

    /// A command that was lost or killed counts as a crash does in a batch.
    [[nodiscard]] Exit exit_code() const;
};

struct RunResult {
    /// One for each command.
    std::vector<CommandOutcome> outcomes;
    /// Of the plan's closing batch, if that was run.
    std::optional<platform::ProgramResult> closing;

    /// The highest of all.
    [[nodiscard]] Exit exit_code() const;
};

/// It ends early once `Interrupts::pending`.
[[nodiscard]] RunResult run_plan(const Plan& plan, const RunRequest& request);

/// What one task of a job array does: every command at `task` plus a multiple of `tasks` that has no receipt.
void run_share(const Plan& plan, const PlanFolder& folder, std::size_t task, std::size_t tasks);

/// Submits one job array for the `waiting` commands, and returns when it has left the queue.
void run_on_slurm(const Plan& plan, std::span<const std::size_t> waiting, const RunRequest& request);

[[nodiscard]] std::string run_report(const Plan& plan, const RunResult& result, double seconds);

}  // namespace navbake::pipeline
