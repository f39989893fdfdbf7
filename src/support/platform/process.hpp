#pragma once
// This process, and copies of this program that it starts.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/platform/channel.hpp"

namespace navbake::platform {

/// Sets up signals, the allocator and the standard streams, and makes the arguments UTF-8. `main` calls it first.
void prepare_process(std::span<char*> arguments);

/// The paths of the shared libraries in this process.
[[nodiscard]] std::vector<std::string> loaded_libraries();

/// The cores that this process may run on.
[[nodiscard]] int core_count();
[[nodiscard]] std::uint64_t physical_memory_bytes();

struct MemoryUse {
    /// Private writable memory that is mapped now, which is what `limit_process` limits.
    std::uint64_t data_bytes = 0;
    /// The most that was resident since the start or the last `reset_peak_memory`.
    std::uint64_t peak_bytes = 0;
};

[[nodiscard]] MemoryUse memory_use();
void reset_peak_memory();

/// From now on, allocations beyond `data_bytes` fail, and the process ends after `cpu_seconds` unless that is zero.
/// It never raises the memory limit that the process started with.
void limit_process(std::uint64_t data_bytes, int cpu_seconds);

/// Followed by the id of the parent.
constexpr const char* kChildFlag = "--internal-worker";

struct Termination {
    enum class Cause { exited, timed_out, killed, crashed };

    Cause cause = Cause::exited;
    /// The exit code, or the name of the signal or exception.
    std::string detail;
    std::uint64_t peak_memory_bytes = 0;
};

/// Another instance of this program. Its standard error is discarded. It ends with this object, and with the thread
/// that made it.
class ChildProcess {
public:
    /// Throws `std::system_error`.
    ChildProcess();
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] Channel& channel() { return *channel_; }
    /// Kills the process unless it has ended already.
    Termination stop();

private:
    /// On Windows, `job_` ends the process when this one ends.
    Handle id_ = 0;
    [[maybe_unused]] Handle job_ = 0;
    std::optional<Channel> channel_;
};

/// The channel to the parent, if the arguments of `main` are those that `ChildProcess` gives.
[[nodiscard]] std::optional<Channel> connect_to_parent(std::span<char* const> arguments);

}  // namespace navbake::platform
