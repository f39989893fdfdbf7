#include "pipeline/batch/children.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "kit/catch.hpp"

namespace navbake::pipeline {
namespace {

Children::Ended run_task(Children& children, Children::Task task) {
    children.start(task);
    std::vector<Children::Ended> ended;
    while (ended.empty()) ended = children.wait(1);
    CHECK(ended[0].tag == task.tag);
    CHECK(children.running() == 0);
    return ended[0];
}

Children::Ended run_child(ChildLimits limits, const std::function<std::string()>& work) {
    Children children(limits, [&](Children::Task) { return work(); });
    return run_task(children, {7});
}

}  // namespace

TEST_CASE("a child sends home an answer larger than a pipe, or its error") {
    CHECK(run_child({}, [] { return std::string(1'000'000, 'a'); }).answer.size() == 1'000'000);
    const auto ended = run_child({}, []() -> std::string { throw Error(Exit::nothing_navigable, "no floor"); });
    CHECK(ended.failure.value().code() == Exit::nothing_navigable);
    CHECK(ended.failure.value().what() == std::string("no floor"));
}

TEST_CASE("a child that crashes is a failure, not a crash") {
    const auto ended = run_child({}, []() -> std::string {
        std::signal(SIGABRT, SIG_DFL);
        std::abort();
    });
    CHECK(ended.failure.value().code() == Exit::bad_input);
    CHECK(test::mentions(ended.failure.value().what(), "crashed"));
}

TEST_CASE("tasks go on after one that fails, one that quits, and the death of an idle child") {
    Children children({}, [](Children::Task task) {
        if (task.tag == 1) throw Error(Exit::nothing_navigable, "no floor");
        if (task.tag == 2) _exit(0);
        return std::to_string(getpid());
    });
    const std::string first = run_task(children, {0}).answer;
    CHECK(run_task(children, {1}).failure.value().code() == Exit::nothing_navigable);
    CHECK(run_task(children, {0}).answer != first);
    CHECK(test::mentions(run_task(children, {2}).failure.value().what(), "quit"));

    const pid_t idle = std::stoi(run_task(children, {0}).answer);
    kill(idle, SIGKILL);
    siginfo_t death{};
    waitid(P_PID, idle, &death, WEXITED | WNOWAIT);
    CHECK_FALSE(run_task(children, {0}).failure);
}

TEST_CASE("a child that hangs is stopped") {
    const auto ended = run_child({.seconds = 0.05}, []() -> std::string {
        while (true) pause();
    });
    CHECK(ended.failure.value().code() == Exit::limit_passed);
    CHECK(test::mentions(ended.failure.value().what(), "--time-limit"));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("a child cannot pass its memory limit") {
    const auto ended = run_child({.memory_bytes = 200 << 20}, [] { return std::string(400 << 20, 'a'); });
    CHECK(ended.failure.value().code() == Exit::limit_passed);
    CHECK(test::mentions(ended.failure.value().what(), "memory"));
}
#endif

}  // namespace navbake::pipeline
