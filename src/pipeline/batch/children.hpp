#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/stopwatch.hpp"

namespace navbake::pipeline {

struct ChildLimits {
    double seconds = 3600;
    std::uint64_t memory_bytes = std::uint64_t{2} << 30;
};

/// Runs work in forked processes, so that a crash, a hang or a hunger for memory ends that work alone.
/// Forking spares each asset the loading of the libraries. In return, no other thread may be running when one starts.
/// A child whose task was quick stays for the next, since forking can take longer than a small bake.
/// Children die with this object and with this process.
class Children {
public:
    struct Task {
        std::size_t tag = 0;
        int threads = 1;
    };
    /// It sees this process as it was at the fork, which may have been several tasks ago.
    using Work = std::function<std::string(Task)>;

    Children(ChildLimits limits, Work work) : limits_(limits), work_(std::move(work)) {}
    ~Children();
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;

    struct Ended {
        std::size_t tag = 0;
        /// What the work returned, unless it failed.
        std::string answer;
        std::optional<Error> failure;
        double seconds = 0;
        std::size_t peak_memory_bytes = 0;
    };

    /// Throws `Exit::limit_passed` if the system has no room for a process.
    void start(Task task);

    /// The tasks that have ended. Waits for one until a signal comes or `seconds` have passed.
    [[nodiscard]] std::vector<Ended> wait(double seconds);

    [[nodiscard]] std::size_t running() const { return running_.size(); }

private:
    struct Child {
        pid_t process;
        int socket;
        std::size_t tag = 0;
        Stopwatch clock;
        std::string received;
    };

    [[nodiscard]] Child fork_child() const;
    /// Waits for the process to go, and says why it gave no answer.
    Ended reap(const Child& child) const;

    ChildLimits limits_;
    Work work_;
    std::vector<Child> running_, idle_;
};

/// The cores that this process may run on.
[[nodiscard]] int core_count();
[[nodiscard]] std::uint64_t physical_memory_bytes();

}  // namespace navbake::pipeline
