#pragma once
// The bake of one asset in a worker process.

#include "pipeline/batch/assets.hpp"
#include "pipeline/batch/record.hpp"
#include "support/worker.hpp"

namespace navbake::pipeline {

struct TaskOptions {
    std::filesystem::path cache_folder;
    /// Do not take the meshes that an assembly places from the cache.
    bool force = false;
    int threads = 1;
};

struct BakedAsset {
    Artifact artifact;
    /// Why the cache did not take the artifact, or empty.
    std::string cache_failure;
};

/// Has the worker bake a mesh or merge an assembly, and store the artifact in the cache.
void start_bake(Worker& worker, const Asset& asset, const Redirects& redirects, const TaskOptions& options,
                const TaskLimits& limits);

/// Throws the bake's `Error`, or one that says how its process ended.
[[nodiscard]] BakedAsset finish_bake(TaskResult result, const TaskLimits& limits);

/// A message without the asset's folder and leading name, so that it holds in any checkout.
[[nodiscard]] std::string without_location(std::string message, const std::filesystem::path& source);

}  // namespace navbake::pipeline
