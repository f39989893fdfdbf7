#include "pipeline/batch/batch.hpp"

#include <fmt/core.h>

#include <queue>
#include <utility>

#include "pipeline/batch/bake_task.hpp"
#include "pipeline/batch/cache.hpp"
#include "pipeline/batch/inputs.hpp"
#include "pipeline/batch/output_folder.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/unmatched.hpp"
#include "support/parallel.hpp"
#include "support/platform/interrupts.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;
using platform::Interrupts;
using Status = Outcome::Status;

/// The cost of starting any bake, as the size of a file that takes as long.
constexpr double kBytesPerStart = 20'000;

/// Fewer assets are hashed in less time than oneTBB takes to start.
constexpr std::size_t kJobsWorthThreads = 16;

/// The state of one asset. It waits for its parts, is examined, is queued and baked if need be, and ends.
struct Job {
    Digest settings;
    /// Without side files. Empty until it is examined.
    Recipe recipe;
    Outcome outcome;
    std::vector<std::size_t> users;
    std::size_t unfinished_parts = 0;
    double weight = 0;
    int threads = 0;
    bool has_ended = false;
};

class Scheduler {
public:
    Scheduler(const BatchRequest& request, Assets assets)
        : request_(request),
          assets_(std::move(assets)),
          jobs_(assets_.chosen.size()),
          files_(assets_.redirects),
          outputs_(request.output_folder, !request.dry_run),
          cache_folder_(request.cache_folder.empty() ? request.output_folder / kStateFolder / "cache"
                                                     : request.cache_folder),
          cache_(cache_folder_, !request.dry_run) {}

    BatchResult run(std::span<const Pattern> unmatched_rules) {
        plan();
        examine_ready_jobs();
        work();
        result_.interrupted = Interrupts::pending();
        if (!result_.interrupted) {
            fail_cycles();
            report_settings(unmatched_rules);
            if (request_.prune) result_.pruned = outputs_.prune(assets_.all_outputs);
            if (queued_weight_ > 0 || request_.always_trim) cache_.trim(request_.cache_bytes);
        }
        cache_.close();
        outputs_.close();
        result_.folders = assets_.folders;
        result_.outcomes.reserve(jobs_.size());
        for (Job& job : jobs_) {
            if (job.has_ended) result_.outcomes.push_back(std::move(job.outcome));
        }
        return std::move(result_);
    }

private:
    void plan() {
        std::map<const Config*, Digest> digests;
        for (std::size_t i = 0; i < jobs_.size(); ++i) {
            const Asset& asset = assets_.chosen[i];
            jobs_[i].outcome = {asset.name, asset.output_name};
            if (const Config* config = asset.config.get()) {
                // Markup files are named from each asset's folder.
                if (!digests.contains(config) || !config->settings.markup.files.empty())
                    digests[config] = digest_of(config->settings, asset.source);
                jobs_[i].settings = digests[config];
            }
            for (const auto* parts : {&asset.placed_sources, &asset.placed_blobs}) {
                for (const std::size_t part : *parts) jobs_[part].users.push_back(i);
                jobs_[i].unfinished_parts += parts->size();
            }
            if (jobs_[i].unfinished_parts == 0) ready_.push(i);
        }
    }

    void examine(std::size_t index) {
        const Asset& asset = assets_.chosen[index];
        Job& job = jobs_[index];
        job.recipe = recipe_for(asset.source, digest_of_file(asset.source), job.settings);
        job.outcome.reason = request_.force ? "forced"
                                            : why_stale(asset.source, request_.output_folder / asset.output_name,
                                                        outputs_.record_of(asset.output_name), job.recipe, files_);
    }

    /// Hashing is most of an unchanged run.
    void examine_ready_jobs() {
        const auto examine_if_ready = [&](std::size_t i) {
            if (jobs_[i].unfinished_parts == 0 && !assets_.chosen[i].failure && !Interrupts::pending()) examine(i);
        };
        const int threads = jobs_.size() < kJobsWorthThreads ? 1 : request_.threads;
        with_threads(threads, [&] { parallel_for(jobs_.size(), examine_if_ready); });
    }

    void work() {
        std::vector<Worker> workers(request_.jobs);
        std::map<std::size_t, TaskResult> finished;
        while (!Interrupts::pending()) {
            if (!ready_.empty()) {
                const std::size_t index = ready_.front();
                ready_.pop();
                guarded(index, [&] { decide(index); });
            } else if (!queue_.empty() && running_.size() < workers.size()) {
                const std::size_t index = queue_.top().second;
                guarded(index, [&] { start(index, workers); });
                queue_.pop();
            } else if (!finished.empty()) {
                // The workers have new tasks by now, and bake while this blob is written.
                const auto task = finished.extract(finished.begin());
                guarded(task.key(), [&] { collect(task.key(), std::move(task.mapped())); });
            } else if (!running_.empty()) {
                finished = wait(workers);
            } else {
                return;
            }
            const double share = queued_weight_ > 0 ? baked_weight_ / queued_weight_ : 0;
            if (request_.on_progress) request_.on_progress(share, ended_, jobs_.size());
        }
    }

    /// Makes an error in `action` the failure of that asset alone.
    template <class Action>
    void guarded(std::size_t index, const Action& action) {
        try {
            action();
        } catch (const Error& error) {
            jobs_[index].outcome.failure.emplace(error.code(),
                                                 without_location(error.what(), assets_.chosen[index].source));
            end(index, Status::failed);
        }
    }

    /// Ends an asset whose parts have ended, or queues it for a bake.
    void decide(std::size_t index) {
        const Asset& asset = assets_.chosen[index];
        Job& job = jobs_[index];
        if (asset.failure) throw Error(*asset.failure);
        for (const std::size_t part : asset.placed_blobs) {
            const Outcome& made = jobs_[part].outcome;
            if (made.failure)
                throw Error(made.failure->code(), fmt::format("its part {} failed; mend that", made.name));
            if (request_.dry_run && made.status != Status::up_to_date) {
                job.outcome.reason = fmt::format("its part {} is out of date", made.name);
                return end(index, Status::baked);
            }
        }

        if (job.recipe.inputs.empty()) examine(index);
        if (job.outcome.reason.empty()) {
            accept(index, *outputs_.record_of(asset.output_name));
            return end(index, Status::up_to_date);
        }
        const auto side_file = [&](const std::string& name) { return files_.digest(asset.source, name); };
        if (const auto artifact = request_.force ? std::nullopt : cache_.find(job.recipe, side_file)) {
            return deliver(index, *artifact, Status::restored);
        }
        if (request_.dry_run) return end(index, Status::baked);

        job.weight = weight_of(asset);
        queued_weight_ += job.weight;
        queue_.emplace(job.weight, index);
    }

    /// A guess at the length of a bake: the size of the source, and of the side files that it had or is likely to have.
    [[nodiscard]] double weight_of(const Asset& asset) const {
        std::set<fs::path> files{asset.source, fs::path(asset.source).replace_extension(".bin")};
        if (const BakeRecord* last = outputs_.record_of(asset.output_name)) {
            for (const InputDigest& input : last->recipe.inputs) files.insert(files_.path_of(asset.source, input.name));
        }
        double weight = kBytesPerStart;
        for (const fs::path& file : files) {
            std::error_code absent;
            const std::uintmax_t bytes = file_size(file, absent);
            if (!absent) weight += static_cast<double>(bytes);
        }
        return weight;
    }

    void start(std::size_t index, std::span<Worker> workers) {
        // Idle threads are shared among the bakes that can start now, so the last assets of a run get several.
        const auto starting = static_cast<int>(std::min(workers.size() - running_.size(), queue_.size()));
        const int threads = std::max(1, (request_.threads - busy_threads_) / starting);
        Worker& idle = *std::ranges::find_if(workers, [&](Worker& worker) { return !running_.contains(&worker); });
        start_bake(idle, assets_.chosen[index], assets_.redirects,
                   {.cache_folder = cache_folder_, .force = request_.force, .threads = threads}, request_.limits);
        running_[&idle] = index;
        jobs_[index].threads = threads;
        busy_threads_ += threads;
    }

    /// The results that have come, by job.
    std::map<std::size_t, TaskResult> wait(std::span<Worker> workers) {
        Worker::wait(workers);
        std::map<std::size_t, TaskResult> finished;
        for (Worker& worker : workers) {
            std::optional<TaskResult> result = worker.poll();
            if (!result) continue;
            const std::size_t index = running_.extract(&worker).mapped();
            busy_threads_ -= jobs_[index].threads;
            finished[index] = std::move(*result);
        }
        return finished;
    }

    void collect(std::size_t index, TaskResult result) {
        jobs_[index].outcome.seconds = result.seconds;
        jobs_[index].outcome.peak_memory_bytes = result.peak_memory_bytes;
        const BakedAsset baked = finish_bake(std::move(result), request_.limits);
        if (!baked.cache_failure.empty() && result_.warnings.empty()) {
            result_.warnings.push_back({"some bakes were not cached: " + baked.cache_failure});
        }
        deliver(index, baked.artifact, Status::baked);
    }

    void deliver(std::size_t index, const Artifact& artifact, Status status) {
        accept(index, artifact.record);
        outputs_.write(assets_.chosen[index].output_name, artifact);
        end(index, status);
    }

    /// Warnings are remembered with a blob, so `--strict` and the reports say the same whether or not it was baked now.
    void accept(std::size_t index, const BakeRecord& record) {
        const Asset& asset = assets_.chosen[index];
        Outcome& outcome = jobs_[index].outcome;
        outcome.warnings = record.warnings;
        std::ranges::move(matches_.add(*asset.config, record.matches), std::back_inserter(outcome.warnings));
        ++accepted_;
        if (asset.config->run.strict && !outcome.warnings.empty()) {
            throw strict_failure(asset.source.string(), outcome.warnings.size());
        }
        if (!request_.list_files) return;
        for (const InputDigest& input : record.recipe.inputs) {
            outcome.files.push_back(files_.path_of(asset.source, input.name));
        }
        outcome.files.insert(outcome.files.end(), asset.config->files.begin(), asset.config->files.end());
    }

    void end(std::size_t index, Status status) {
        Job& job = jobs_[index];
        job.outcome.status = status;
        job.has_ended = true;
        ++ended_;
        baked_weight_ += job.weight;
        for (const std::size_t user : job.users) {
            if (--jobs_[user].unfinished_parts == 0) ready_.push(user);
        }
        if (request_.on_outcome) request_.on_outcome(job.outcome);
    }

    void report_settings(std::span<const Pattern> unmatched_rules) {
        std::set<std::string> overrides;
        for (const Asset& asset : assets_.chosen) {
            if (asset.config) overrides.insert(asset.config->overrides.begin(), asset.config->overrides.end());
        }
        result_.remarks.assign(overrides.begin(), overrides.end());

        // A command of a plan may run where the rest of the folder is hidden.
        const bool sees_all = request_.selection.only.empty();
        if (!sees_all) unmatched_rules = {};
        Unmatched unmatched =
            matches_.finish(request_.folder, sees_all && accepted_ == assets_.all_outputs.size(), unmatched_rules);
        for (const std::string& glob : assets_.unmatched_includes)
            unmatched.add(fmt::format("--include '{}' matches no asset; correct it", glob), false);
        // What is to be left out need not exist.
        for (const std::string& glob : assets_.unmatched_excludes)
            result_.remarks.push_back(fmt::format("--exclude '{}' matches no asset", glob));
        result_.unmatched = unmatched.warnings.size();
        std::ranges::move(unmatched.warnings, std::back_inserter(result_.warnings));
        std::ranges::move(unmatched.remarks, std::back_inserter(result_.remarks));
    }

    /// A job that still waits when nothing runs depends on a cycle of assemblies.
    void fail_cycles() {
        for (std::size_t i = 0; i < jobs_.size(); ++i) {
            if (jobs_[i].has_ended) continue;
            jobs_[i].outcome.failure.emplace(
                Exit::bad_input,
                "its parts lead to a cycle of assemblies that place each other's blobs; break the cycle");
            end(i, Status::failed);
        }
    }

    const BatchRequest& request_;
    const Assets assets_;
    std::vector<Job> jobs_;
    InputFiles files_;
    OutputFolder outputs_;
    fs::path cache_folder_;
    Cache cache_;
    BatchResult result_;
    BatchMatches matches_;
    /// How many assets have added their matches.
    std::size_t accepted_ = 0;

    /// Jobs whose parts have ended.
    std::queue<std::size_t> ready_;
    /// Jobs to bake, heaviest first, so that no long one is left to run alone at the end.
    std::priority_queue<std::pair<double, std::size_t>> queue_;
    /// The job of each busy worker.
    std::map<const Worker*, std::size_t> running_;
    double queued_weight_ = 0, baked_weight_ = 0;
    std::size_t ended_ = 0;
    int busy_threads_ = 0;
};

}  // namespace

std::size_t BatchResult::count(Status status) const {
    return std::count_if(outcomes.begin(), outcomes.end(), [&](const Outcome& each) { return each.status == status; });
}

Exit BatchResult::exit_code() const {
    Exit highest = Exit::done;
    for (const Outcome& outcome : outcomes) {
        if (outcome.failure) highest = std::max(highest, outcome.failure->code());
    }
    return highest;
}

BatchResult run_batch(const BatchRequest& request, Cascade& cascade) {
    Assets assets = find_assets(request.folder, request.output_folder, request.selection, cascade);
    return Scheduler(request, std::move(assets)).run(cascade.unmatched_rules());
}

}  // namespace navbake::pipeline
