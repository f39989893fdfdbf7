#include "pipeline/batch/batch.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <queue>
#include <utility>

#include "pipeline/batch/output_folder.hpp"
#include "pipeline/batch/staleness.hpp"
#include "pipeline/batch/worker.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/interrupts.hpp"
#include "support/parallel.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;
using Status = Outcome::Status;

/// The cost of starting any bake, as the size of a file that takes as long.
constexpr double kBytesPerStart = 20'000;

/// An asset on its way: waiting for its parts, then examined, then perhaps queued and baked, then ended.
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

class Batch {
public:
    Batch(const BatchRequest& request, Assets assets)
        : request_(request),
          assets_(std::move(assets)),
          jobs_(assets_.chosen.size()),
          files_(assets_.redirects),
          outputs_(request.output_folder, !request.dry_run),
          cache_(request.cache_folder.empty() ? request.output_folder / kStateFolder / "cache" : request.cache_folder,
                 !request.dry_run) {}

    BatchResult run() {
        plan();
        examine_ready_jobs();
        work();
        result_.interrupted = Interrupts::pending();
        if (!result_.interrupted) {
            fail_cycles();
            if (request_.prune) result_.pruned = outputs_.prune(assets_.all_outputs);
            if (queued_weight_ > 0 || request_.always_trim) cache_.trim(request_.cache_bytes);
        }
        cache_.close();
        outputs_.close();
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
                if (!digests.contains(config)) digests[config] = digest_of(config->settings);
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
        job.recipe = recipe_for(asset.source, job.settings);
        job.outcome.reason = request_.force ? "forced"
                                            : why_stale(asset.source, request_.output_folder / asset.output_name,
                                                        outputs_.record_of(asset.output_name), job.recipe, files_);
    }

    /// Hashing is most of an unchanged run. The threads are plain ones, which are gone before the first fork.
    void examine_ready_jobs() {
        std::atomic<std::size_t> next = 0;
        const auto examine_some = [&] {
            for (std::size_t i = next++; i < jobs_.size() && !Interrupts::pending(); i = next++) {
                if (jobs_[i].unfinished_parts == 0 && !assets_.chosen[i].failure) examine(i);
            }
        };
        std::vector<std::future<void>> others(std::min<std::size_t>(request_.threads - 1, jobs_.size() / 8));
        for (std::future<void>& other : others) other = std::async(std::launch::async, examine_some);
        examine_some();
        for (std::future<void>& other : others) other.get();
    }

    void work() {
        Children children(request_.limits, [this](Children::Task task) { return bake_in_child(task); });
        std::vector<Children::Ended> ended;
        while (!Interrupts::pending()) {
            if (!ready_.empty()) {
                const std::size_t index = ready_.front();
                ready_.pop();
                guarded(index, [&] { decide(index); });
            } else if (!queue_.empty() && std::cmp_less(children.running(), request_.jobs)) {
                const std::size_t index = queue_.top().second;
                guarded(index, [&] { start(index, children); });
                queue_.pop();
            } else if (!ended.empty()) {
                // The children have new work by now, and bake while these blobs are written.
                for (const Children::Ended& child : std::exchange(ended, {}))
                    guarded(child.tag, [&] { collect(child); });
            } else if (children.running() > 0) {
                ended = children.wait(0.1);
                for (const Children::Ended& child : ended) busy_threads_ -= jobs_[child.tag].threads;
            } else {
                return;
            }
            const double share = queued_weight_ > 0 ? baked_weight_ / queued_weight_ : 0;
            if (request_.on_progress) request_.on_progress(share, ended_, jobs_.size());
        }
    }

    /// Makes an error in `step` the failure of that asset alone.
    template <class Step>
    void guarded(std::size_t index, const Step& step) {
        try {
            step();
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
        if (const auto product = request_.force ? std::nullopt : cache_.find(job.recipe, side_file)) {
            return deliver(index, *product, Status::restored);
        }
        if (request_.dry_run) return end(index, Status::baked);

        job.weight = weight_of(asset);
        queued_weight_ += job.weight;
        queue_.emplace(job.weight, index);
    }

    /// A guess at the length of a bake: the size of the source, and of the side files that it had or is likely to have.
    [[nodiscard]] double weight_of(const Asset& asset) const {
        std::set<fs::path> files{asset.source, fs::path(asset.source).replace_extension(".bin")};
        if (const Record* last = outputs_.record_of(asset.output_name)) {
            for (const Input& input : last->recipe.inputs) files.insert(files_.path_of(asset.source, input.name));
        }
        double weight = kBytesPerStart;
        for (const fs::path& file : files) {
            std::error_code absent;
            const std::uintmax_t bytes = file_size(file, absent);
            if (!absent) weight += static_cast<double>(bytes);
        }
        return weight;
    }

    [[nodiscard]] std::string bake_in_child(Children::Task task) const {
        WorkerAnswer answer;
        with_threads(task.threads,
                     [&] { answer = bake_asset(assets_.chosen[task.tag], assets_.redirects, cache_, request_.force); });
        return answer.packed();
    }

    void start(std::size_t index, Children& children) {
        // Idle threads are shared among the children that can start now, so the last assets of a run get several.
        const auto starting = static_cast<int>(std::min(request_.jobs - children.running(), queue_.size()));
        const int threads = std::max(1, (request_.threads - busy_threads_) / starting);
        children.start({index, threads});
        busy_threads_ += jobs_[index].threads = threads;
    }

    void collect(const Children::Ended& child) {
        Job& job = jobs_[child.tag];
        job.outcome.seconds = child.seconds;
        job.outcome.peak_memory_bytes = child.peak_memory_bytes;
        if (child.failure) throw Error(*child.failure);

        const WorkerAnswer answer = WorkerAnswer::unpacked(child.answer);
        if (!answer.cache_trouble.empty() && result_.warnings.empty()) {
            result_.warnings.push_back({"some bakes were not cached: " + answer.cache_trouble});
        }
        deliver(child.tag, answer.product, Status::baked);
    }

    void deliver(std::size_t index, const Product& product, Status status) {
        accept(index, product.record);
        outputs_.write(assets_.chosen[index].output_name, product);
        end(index, status);
    }

    /// Warnings are remembered with a blob, so `--strict` and the reports say the same whether or not it was baked now.
    void accept(std::size_t index, const Record& record) {
        const Asset& asset = assets_.chosen[index];
        Outcome& outcome = jobs_[index].outcome;
        outcome.warnings = record.warnings;
        if (asset.config->run.strict && !record.warnings.empty()) {
            throw strict_failure(asset.source, record.warnings.size());
        }
        if (!request_.list_files) return;
        for (const Input& input : record.recipe.inputs) {
            if (!input.digest.is_absent()) outcome.files.push_back(files_.path_of(asset.source, input.name));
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

    /// Whatever still waits when nothing runs, waits for its own blob by way of other assemblies.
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
    Cache cache_;
    BatchResult result_;

    /// Jobs whose parts have ended.
    std::queue<std::size_t> ready_;
    /// Jobs to bake, heaviest first, so that no long one is left to run alone at the end.
    std::priority_queue<std::pair<double, std::size_t>> queue_;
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
    return Batch(request, find_assets(request.folder, request.output_folder, request.selection, cascade)).run();
}

}  // namespace navbake::pipeline
