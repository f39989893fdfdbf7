#include "pipeline/batch/bake_task.hpp"

#include <fmt/core.h>

#include "pipeline/bake.hpp"
#include "pipeline/batch/cache.hpp"
#include "pipeline/batch/inputs.hpp"
#include "pipeline/failure.hpp"
#include "support/parallel.hpp"
#include "support/serialize.hpp"

// The bindings name every member, so a setting that is added cannot be left out.
namespace navbake::scene {

void serialize(auto& archive, GlobRule& rule) { archive(rule.name, rule.patterns); }

void serialize(auto& archive, ImportSettings& settings) {
    auto& [up, scale, ignore, collision, areas, treat_as, is_ground] = settings;
    archive(up, scale, ignore, collision, areas, treat_as, is_ground);
}

}  // namespace navbake::scene

namespace navbake::pipeline {

void serialize(auto& archive, AgentSettings& agent) {
    auto& [name, modes, cell, cell_height, radius, height, climb, slope, gap, ledge_margin, down, across, mantle,
           spacing, sparse, ignore_links, ignore, seeds, costs] = agent;
    archive(name, modes, cell, cell_height, radius, height, climb, slope, gap, ledge_margin, down, across, mantle,
            spacing, sparse, ignore_links, ignore, seeds, costs);
}

void serialize(auto& archive, MarkupEntry& entry) {
    auto& [name, area, cost, agents, origin, text] = entry;
    archive(name, area, cost, agents, origin, text);
}

void serialize(auto& archive, MarkupVolume& volume) {
    archive(static_cast<MarkupEntry&>(volume), volume.box, volume.rotation);
}

void serialize(auto& archive, MarkupLink& link) {
    archive(static_cast<MarkupEntry&>(link), link.from, link.to, link.one_way);
}

void serialize(auto& archive, Markup& markup) {
    auto& [files, volumes, links] = markup;
    archive(files, volumes, links);
}

void serialize(auto& archive, Settings& settings) {
    auto& [input, agents, costs, seeds, keep_islands, hollow, bounds, margin, part, stitch, ship, markup, of_parts] =
        settings;
    archive(input, agents, costs, seeds, keep_islands, hollow, bounds, margin, part, stitch, ship, markup, of_parts);
}

void serialize(auto& archive, TaskOptions& options) { archive(options.cache_folder, options.force, options.threads); }

namespace {

namespace fs = std::filesystem;
using std::chrono::system_clock;

/// Stands for a file that changed during the bake. No file has this digest, so the next run bakes again.
constexpr Digest kUnstable{.high = 0, .low = 1};

/// Files are hashed after the bake, which is when their names are known. That is sound only for one that has not
/// changed since the bake began. A time in the future comes from another machine's clock, and is ignored.
Digest stable_digest(const fs::path& file, system_clock::time_point since) {
    const Digest digest = digest_of_file(file);
    const auto changed = platform::change_time(file);
    if (digest.is_absent() || !changed) return kUnstable;
    return *changed > since && *changed <= system_clock::now() ? kUnstable : digest;
}

class CachingBaker {
public:
    CachingBaker(const Redirects& redirects, const TaskOptions& options)
        : files_(redirects), cache_(options.cache_folder, true), force_(options.force) {}

    Artifact bake_and_store(const BakeRequest& request) {
        const system_clock::time_point start = system_clock::now();
        Baked baked = bake(request);
        Artifact artifact{record_of(request, baked, start), std::move(baked.blob)};
        try {
            if (std::ranges::count(artifact.record.recipe.inputs, kUnstable, &InputDigest::digest) == 0) {
                cache_.store(artifact);
            }
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            cache_failure_ = error.what();
        }
        return artifact;
    }

    /// A merge may ask for several parts at once.
    Baked bake_part(const BakeRequest& request) {
        const fs::path& source = request.inputs.front();
        // The cache holds no hulls, and no assemblies that were baked whole.
        if (request.hull || request.merge != is_assembly(source)) return bake(request);

        const auto side_file = [&](const std::string& name) { return files_.digest(source, name); };
        const Recipe start = recipe_for(source, digest_of_file(source), digest_of(request.settings, source));
        std::optional<Artifact> artifact = force_ ? std::nullopt : cache_.find(start, side_file);
        if (!artifact) artifact = bake_and_store(request);

        Baked baked{.blob = std::move(artifact->blob),
                    .warnings = std::move(artifact->record.warnings),
                    .matches = std::move(artifact->record.matches)};
        for (Warning& warning : baked.warnings) warning.message.insert(0, source.string() + ": ");
        for (const InputDigest& input : artifact->record.recipe.inputs) {
            baked.files.push_back(files_.path_of(source, input.name));
        }
        return baked;
    }

    [[nodiscard]] const std::string& cache_failure() const { return cache_failure_; }

private:
    BakeRecord record_of(const BakeRequest& request, const Baked& baked, system_clock::time_point start) const {
        const fs::path& source = request.inputs.front();
        BakeRecord record{
            .recipe = recipe_for(source, stable_digest(source, start), digest_of(request.settings, source)),
            .blob = digest_of(baked.blob),
            .warnings = baked.warnings,
            .matches = baked.matches};
        for (Warning& warning : record.warnings) warning.message = without_location(warning.message, source);

        std::map<std::string, Digest> side_files;
        for (const fs::path& file : baked.files) {
            if (file != source) side_files[files_.name_of(source, file)] = stable_digest(file, start);
        }
        side_files.erase(source.filename().string());
        for (const auto& [name, digest] : side_files) record.recipe.inputs.push_back({name, digest});
        return record;
    }

    InputFiles files_;
    Cache cache_;
    bool force_;
    std::mutex mutex_;
    std::string cache_failure_;
};

std::string bake_in_worker(std::string message) {
    try {
        BakeRequest request{.inputs = {fs::path()}};
        TaskOptions options;
        from_bytes(std::move(message), request.inputs.front(), request.settings, request.redirects, options);
        CachingBaker baker(request.redirects, options);
        request.merge = is_assembly(request.inputs.front());
        if (request.merge) request.bake_part = [&](const BakeRequest& part) { return baker.bake_part(part); };
        Artifact artifact;
        with_threads(options.threads, [&] { artifact = baker.bake_and_store(request); });
        return to_bytes(artifact, baker.cache_failure());
    } catch (...) {
        throw current_failure();
    }
}

const std::size_t kBakeTask = register_task(bake_in_worker);

Error failure_of(const platform::Termination& end, const TaskLimits& limits) {
    using enum platform::Termination::Cause;
    if (end.cause == exited) {
        return {Exit::bad_input, fmt::format("its bake quit with code {}; bake it alone to see why", end.detail)};
    }
    if (end.cause == timed_out) {
        return {Exit::limit_passed,
                fmt::format("stopped after {} s; raise --time-limit or use a larger cell", limits.seconds)};
    }
    if (end.cause == killed || end.peak_memory_bytes > limits.memory_bytes / 2) {
        return {Exit::limit_passed, fmt::format("died at {} MiB, probably for want of memory; raise --memory-limit, "
                                                "lower --jobs or use a larger cell",
                                                end.peak_memory_bytes >> 20)};
    }
    return {Exit::bad_input, fmt::format("its bake crashed ({}); please report it with the file", end.detail)};
}

}  // namespace

void start_bake(Worker& worker, const Asset& asset, const Redirects& redirects, const TaskOptions& options,
                const TaskLimits& limits) {
    const Redirects none;
    const Redirects& needed = is_assembly(asset.source) ? redirects : none;
    worker.start(kBakeTask, to_bytes(asset.source, asset.config->settings, needed, options), limits);
}

BakedAsset finish_bake(TaskResult result, const TaskLimits& limits) {
    if (result.termination) throw failure_of(*result.termination, limits);
    if (result.code != Exit::done) throw Error(result.code, result.reply);
    BakedAsset baked;
    from_bytes(std::move(result.reply), baked.artifact, baked.cache_failure);
    return baked;
}

std::string without_location(std::string message, const fs::path& source) {
    const fs::path folder = source.parent_path() / "";
    for (const std::string& prefix : {folder.string(), folder.lexically_normal().string()}) {
        for (std::size_t at = 0; !prefix.empty() && (at = message.find(prefix, at)) != std::string::npos; ++at) {
            if (at == 0 || message[at - 1] == ' ') message.erase(at, prefix.size());
        }
    }
    const std::string lead = source.filename().string() + ": ";
    return message.starts_with(lead) ? message.substr(lead.size()) : message;
}

}  // namespace navbake::pipeline
