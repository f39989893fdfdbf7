#pragma once
// What a child process does with one asset, and the answer that it sends home.

#include "pipeline/batch/assets.hpp"
#include "pipeline/batch/cache.hpp"

namespace navbake::pipeline {

struct WorkerAnswer {
    Product product;
    /// Why the cache did not take the product, or empty. That spoils no output.
    std::string cache_trouble;

    [[nodiscard]] std::string packed() const;
    static WorkerAnswer unpacked(std::string_view bytes);
};

/// Bakes a mesh or merges an assembly, and stores the product in the cache. The meshes that an assembly places go
/// through the cache too, unless `force`.
[[nodiscard]] WorkerAnswer bake_asset(const Asset& asset, const Redirects& redirects, const Cache& cache, bool force);

/// A message without the asset's folder and leading name, so that it holds in any checkout.
[[nodiscard]] std::string without_location(std::string message, const std::filesystem::path& source);

}  // namespace navbake::pipeline
