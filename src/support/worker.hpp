#pragma once
// Runs a function in a worker process, so that a crash, a hang or running out of memory ends that call alone.
// The worker is this program, started again with a hidden argument.

#include <memory>

#include "support/error.hpp"
#include "support/platform/process.hpp"
#include "support/stopwatch.hpp"

namespace navbake {

/// Call it at the start of `main`. In a worker it serves the parent and never returns. In a program that does not call
/// it, tasks run in the calling thread, without limits.
void serve_if_worker(int argc, char** argv);

/// The most memory that this process or one of its workers has had resident.
[[nodiscard]] std::uint64_t peak_memory_bytes();

/// A function from a request to a reply. It may throw `Error`; any other exception counts as a crash.
using TaskFunction = std::string (*)(std::string request);

/// Returns the number by which a parent and its workers know the function. Call it only to initialize a constant at
/// namespace scope, so that every instance of the program numbers its tasks alike.
[[nodiscard]] std::size_t register_task(TaskFunction function) noexcept;

struct TaskLimits {
    /// Wall time.
    double seconds = 3600;
    /// Processor time. Zero means no limit.
    int cpu_seconds = 0;
    /// On top of what an idle worker has.
    std::uint64_t memory_bytes = std::uint64_t{2} << 30;
};

struct TaskResult {
    /// What the function returned, or the text of its error.
    std::string reply;
    Exit code = Exit::done;
    /// Set if the process ended without a reply.
    std::optional<platform::Termination> termination;
    double seconds = 0;
    std::uint64_t peak_memory_bytes = 0;
};

/// Runs one task at a time. The process starts with the first task, and is reused because starting takes longer than
/// a small bake. It ends with this object, and with the thread that started it.
class Worker {
public:
    /// Throws `Exit::limit_passed` if no process can be started.
    void start(std::size_t task, std::string request, const TaskLimits& limits);
    /// The result of the running task, once it has ended or passed its time limit. Does not wait.
    [[nodiscard]] std::optional<TaskResult> poll();
    /// Starts a task and waits for it.
    [[nodiscard]] TaskResult run(std::size_t task, std::string request, const TaskLimits& limits);

    /// Waits until a worker may have a result, a signal arrives, or a tenth of a second has passed.
    static void wait(std::span<Worker> workers);

private:
    std::unique_ptr<platform::ChildProcess> process_;
    std::optional<TaskResult> local_result_;
    Stopwatch clock_;
    /// Set while a task runs.
    std::optional<double> time_limit_;
};

}  // namespace navbake
