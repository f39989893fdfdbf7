#include "support/worker.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "kit/catch.hpp"

namespace navbake {
namespace {

using Cause = platform::Termination::Cause;

constexpr std::size_t kMebibyte = 1 << 20;

const std::size_t kEcho = register_task([](std::string request) { return request; });

// NOLINTBEGIN(performance-unnecessary-value-param): the type of a task
const std::size_t kObey = register_task([](std::string order) {
    static std::vector<std::string> kept;
    if (order == "fail") throw Error(Exit::nothing_navigable, "no floor");
    if (order == "quit") _exit(7);
    if (order == "abort") std::abort();
    if (order == "sleep") pause();
    if (order == "keep") kept.emplace_back(100 * kMebibyte, 'a');
    for (const volatile bool spins = order == "spin"; spins;) {
    }
    return std::to_string(getpid());
});

const std::size_t kAllocate = register_task([](std::string mebibytes) {
    try {
        return std::to_string(std::ranges::count(std::string(std::stoul(mebibytes) * kMebibyte, 'a'), 'a'));
    } catch (const std::bad_alloc&) {
        return std::string("refused");
    }
});
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

TEST_CASE("a worker takes and returns messages that are empty, or larger than a socket's buffer") {
    Worker worker;
    for (const std::string& message : {std::string(), std::string(3'000'000, 'a') + "end", std::string("\0b", 2)}) {
        CHECK((worker.run(kEcho, message, {}).reply == message));
    }
}

TEST_CASE("a worker is another process, and is reused after a reply or an error") {
    Worker worker;
    const std::string id = worker.run(kObey, "", {}).reply;
    CHECK(id != std::to_string(getpid()));
    const TaskResult failed = worker.run(kObey, "fail", {});
    CHECK(failed.code == Exit::nothing_navigable);
    CHECK(failed.reply == "no floor");
    CHECK(worker.run(kObey, "", {}).reply == id);
}

TEST_CASE("tasks go on after one that quits, one that crashes, and the death of an idle worker") {
    Worker worker;
    const platform::Termination quit = worker.run(kObey, "quit", {}).termination.value();
    CHECK(quit.cause == Cause::exited);
    CHECK(quit.detail == "7");
    const platform::Termination crash = worker.run(kObey, "abort", {}).termination.value();
    CHECK(crash.cause == Cause::crashed);
    CHECK(crash.detail == "Aborted");

    const pid_t idle = std::stoi(worker.run(kObey, "", {}).reply);
    kill(idle, SIGKILL);
    siginfo_t death{};
    waitid(P_PID, idle, &death, WEXITED | WNOWAIT);
    CHECK(worker.run(kEcho, "again", {}).reply == "again");
}

TEST_CASE("a task is stopped at its limit of wall time or of processor time") {
    Worker worker;
    CHECK(worker.run(kObey, "sleep", {.seconds = 0.05}).termination.value().cause == Cause::timed_out);
    const TaskResult spun = worker.run(kObey, "spin", {.seconds = 60, .cpu_seconds = 1});
    CHECK(spun.termination.value().cause == Cause::timed_out);
    CHECK(spun.seconds < 60);
}

TEST_CASE("a worker that holds on to much memory is replaced") {
    Worker worker;
    const TaskLimits limits{.memory_bytes = 600 * kMebibyte};
    const std::string id = worker.run(kObey, "keep", limits).reply;
    CHECK(worker.run(kObey, "", limits).reply != id);
}

// The allocators of sanitizers abort when memory runs out, and keep what is freed.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("each task has its own memory limit and its own peak") {
    Worker worker;
    CHECK(worker.run(kAllocate, "100", {.memory_bytes = 90 * kMebibyte}).reply == "refused");
    const TaskResult large = worker.run(kAllocate, "100", {.memory_bytes = 110 * kMebibyte});
    CHECK(large.reply == "104857600");
    CHECK(large.peak_memory_bytes > 100 * kMebibyte);
    CHECK(worker.run(kAllocate, "1", {}).peak_memory_bytes < 50 * kMebibyte);
    CHECK(peak_memory_bytes() >= large.peak_memory_bytes);
}
#endif

}  // namespace navbake
