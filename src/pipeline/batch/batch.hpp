#pragma once

#include <functional>

#include "pipeline/batch/assets.hpp"
#include "pipeline/batch/cache.hpp"
#include "support/worker.hpp"

namespace navbake::pipeline {

/// What became of one asset; or, in a dry run, what would.
struct Outcome {
    enum class Status { up_to_date, restored, baked, failed };

    std::string name, output_name;
    Status status = Status::up_to_date;
    /// Why its output was out of date.
    std::string reason;
    std::optional<Error> failure;
    Warnings warnings;
    /// Of its task in a worker.
    double seconds = 0;
    std::size_t peak_memory_bytes = 0;
    /// Every file that the output was made from, if the request asks for them.
    std::vector<std::filesystem::path> files;
};

struct BatchRequest {
    std::filesystem::path folder, output_folder;
    Selection selection;

    /// Empty means one inside the output folder.
    std::filesystem::path cache_folder;
    std::uint64_t cache_bytes = kUsualCacheBytes;
    /// Hold the cache to its size even if this run adds nothing to it.
    bool always_trim = false;

    /// Workers at a time, and the threads that they share.
    int jobs = 1, threads = 1;
    TaskLimits limits;

    bool dry_run = false, force = false, prune = false;
    bool list_files = false;

    /// Told of each asset as it ends. May be empty.
    std::function<void(const Outcome&)> on_outcome;
    /// Told often what share of the work is done, and how many of how many assets. May be empty.
    std::function<void(double share, std::size_t done, std::size_t total)> on_progress;
};

struct BatchResult {
    /// Sorted by name.
    std::vector<Outcome> outcomes;
    std::vector<std::string> pruned;
    /// As in `Assets`.
    std::vector<std::filesystem::path> folders;
    /// Of the run as a whole.
    Warnings warnings;
    std::vector<std::string> remarks;
    /// How many of the warnings are about a glob or a cost that matches nothing, which `--strict` fails on.
    std::size_t unmatched = 0;
    /// `Interrupts::pending` cut it short, and the assets that had not ended have no outcome.
    bool interrupted = false;

    [[nodiscard]] std::size_t count(Outcome::Status status) const;
    /// The highest code among the assets.
    [[nodiscard]] Exit exit_code() const;
};

/// Brings the output folder up to date. An asset that fails keeps its last output, and stops only the assemblies that
/// place its blob. Throws an `Error` only if no asset can be tried.
[[nodiscard]] BatchResult run_batch(const BatchRequest& request, Cascade& cascade);

}  // namespace navbake::pipeline
