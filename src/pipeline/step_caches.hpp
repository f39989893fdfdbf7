#pragma once
// Where `bake --cache` and `bake --watch` keep the steps of their bakes.

#include <atomic>
#include <map>
#include <mutex>

#include "pipeline/batch/cache.hpp"
#include "support/step_cache.hpp"

namespace navbake::pipeline {

/// Shares its layout with the cache of a batch, so one folder can serve both, and several runs at once.
class FolderStepCache final : public StepCache {
public:
    /// Throws `Exit::cannot_write`.
    explicit FolderStepCache(const std::filesystem::path& folder) : folder_(folder, true), baker_(baker_digest()) {}

    [[nodiscard]] std::optional<std::string> find(Digest key) override;
    void store(Digest key, std::string bytes) override;

    /// Removes the entries that were used longest ago until the rest fit, and ends this run's use of the folder.
    /// Returns why an entry could not be stored, if one could not.
    [[nodiscard]] std::optional<std::string> close(std::uint64_t most_bytes);

private:
    [[nodiscard]] Digest with_baker(Digest key) const;

    Cache folder_;
    Digest baker_;
    std::atomic<std::uint64_t> stored_bytes_ = 0;
    std::once_flag has_failed_;
    std::optional<std::string> failure_;
};

class MemoryStepCache final : public StepCache {
public:
    [[nodiscard]] std::optional<std::string> find(Digest key) override;
    void store(Digest key, std::string bytes) override;

    /// Drops what has been neither found nor stored since the last call.
    void drop_unused();

private:
    struct Entry {
        std::string bytes;
        bool is_used = true;
    };

    std::mutex mutex_;
    std::map<Digest, Entry> entries_;
};

}  // namespace navbake::pipeline
