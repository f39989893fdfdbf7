#pragma once

#include <functional>

#include "scene/model.hpp"

namespace navbake::scene {

struct Allowance {
    /// Processor time. Waiting is allowed ten times as long.
    unsigned seconds = 0;
    std::uint64_t memory_bytes = 0;

    /// Many times what a sound file of this size needs.
    static Allowance for_file(std::size_t bytes) {
        return {static_cast<unsigned>(5 + bytes / 1'000'000), (std::uint64_t{512} << 20) + std::uint64_t{64} * bytes};
    }
};

/// Runs a reader in a child process, so that its crash, hang or greed becomes an `Error`.
/// The child has only the calling thread, so `read` must not use parallel loops.
[[nodiscard]] Model read_isolated(const std::function<Model()>& read, const Allowance& allowance);

}  // namespace navbake::scene
