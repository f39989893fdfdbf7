#include "pipeline/step_caches.hpp"

#include <random>
#include <utility>

namespace navbake::pipeline {

Digest FolderStepCache::with_baker(Digest key) const { return {key.high ^ baker_.high, key.low ^ baker_.low}; }

std::optional<std::string> FolderStepCache::find(Digest key) { return folder_.find_step(with_baker(key)); }

void FolderStepCache::store(Digest key, std::string bytes) {
    stored_bytes_ += bytes.size();
    try {
        folder_.store_step(with_baker(key), std::move(bytes));
    } catch (const Error& error) {
        std::call_once(has_failed_, [&] { failure_ = error.what(); });
    }
}

std::optional<std::string> FolderStepCache::close(std::uint64_t most_bytes) {
    // Listing a large folder takes longer than a rebake. This lists it about once for each 1/16 of the limit stored.
    std::random_device random;
    if (std::uniform_int_distribution<std::uint64_t>(0, most_bytes / 16)(random) <= stored_bytes_)
        folder_.trim(most_bytes);
    folder_.close();
    return failure_;
}

std::optional<std::string> MemoryStepCache::find(Digest key) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end()) return std::nullopt;
    found->second.is_used = true;
    return found->second.bytes;
}

void MemoryStepCache::store(Digest key, std::string bytes) {
    const std::lock_guard lock(mutex_);
    entries_[key] = {std::move(bytes)};
}

void MemoryStepCache::drop_unused() {
    for (auto entry = entries_.begin(); entry != entries_.end();)
        entry = std::exchange(entry->second.is_used, false) ? std::next(entry) : entries_.erase(entry);
}

}  // namespace navbake::pipeline
