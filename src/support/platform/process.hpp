#pragma once
// This process, and copies of this program that it starts. A parent and its child exchange whole messages.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navbake::platform {

/// Sets up signals and the allocator. `main` calls it first.
void prepare_process();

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

/// One end of the connection between a parent and its child.
class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    /// Sends both parts as one message. Returns false if the other end is closed.
    bool send(std::string_view body, std::string_view trailer) const;
    /// The next message, if all of it has arrived. Does not wait.
    [[nodiscard]] std::optional<std::string> receive();
    [[nodiscard]] bool is_open() const { return is_open_; }

    /// Waits until one of the channels has more to receive, a signal arrives, or the time has passed.
    static void wait(std::span<const Channel* const> channels, double seconds);

private:
    int socket_;
    bool is_open_ = true;
    /// The message that is arriving, after its size, and how many bytes of the two are here.
    std::size_t size_ = 0, received_ = 0;
    std::string message_;
};

struct Termination {
    enum class Cause { exited, timed_out, killed, crashed };

    Cause cause = Cause::exited;
    /// The exit code, or the name of the signal.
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
    int id_ = 0;
    std::optional<Channel> channel_;
};

/// The channel to the parent, if the arguments of `main` are those that `ChildProcess` gives.
[[nodiscard]] std::optional<Channel> connect_to_parent(std::span<char* const> arguments);

}  // namespace navbake::platform
