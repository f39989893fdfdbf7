#include "pipeline/batch/children.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "pipeline/failure.hpp"

namespace navbake::pipeline {
namespace {

void lower_limit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

/// Sends the answer, or else the error's text, down the pipe. The exit code says which.
[[noreturn]] void be_child(pid_t parent, int pipe, [[maybe_unused]] const ChildLimits& limits,
                           const std::function<std::string()>& work) {
    // A group of its own keeps Ctrl-C from passing for a crash, and lets one kill reach whatever it starts.
    setpgid(0, 0);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    lower_limit(RLIMIT_CORE, 0);
#ifndef NAVBAKE_SANITIZED  // Sanitizers map terabytes.
    // Unlike a limit on address space, this leaves out what malloc reserves for each thread and never touches.
    lower_limit(RLIMIT_DATA, limits.memory_bytes);
#endif

    Exit code = Exit::done;
    std::string answer;
    try {
        answer = work();
    } catch (...) {
        const Error error = current_failure();
        code = error.code();
        answer = error.what();
    }
    for (std::string_view rest = answer; !rest.empty();) {
        const ssize_t count = write(pipe, rest.data(), rest.size());
        if (count < 0 && errno != EINTR) _exit(static_cast<int>(Exit::cannot_write));
        if (count > 0) rest.remove_prefix(count);
    }
    _exit(static_cast<int>(code));
}

/// Reads what has come. Returns whether the pipe is still open.
bool receive(int pipe, std::string& received) {
    std::array<char, 1 << 16> buffer;
    while (true) {
        const ssize_t count = read(pipe, buffer.data(), buffer.size());
        if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
        received.append(buffer.data(), count);
    }
}

}  // namespace

Children::~Children() {
    for (const Child& child : running_) kill(-child.process, SIGKILL);
    for (const Child& child : running_) {
        waitpid(child.process, nullptr, 0);
        close(child.pipe);
    }
}

void Children::start(std::size_t tag, const std::function<std::string()>& work) {
    const auto failure = [](int cause) {
        return Error(Exit::limit_passed, fmt::format("cannot start a process: {}; lower --jobs", std::strerror(cause)));
    };
    // If whoever started us ignores this signal, exit codes would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw failure(errno);
    const pid_t parent = getpid(), process = fork();
    const int cause = errno;
    if (process == 0) be_child(parent, ends[1], limits_, work);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        throw failure(cause);
    }
    setpgid(process, process);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    running_.push_back({tag, process, ends[0]});
}

std::vector<Children::Ended> Children::wait(double seconds) {
    std::vector<pollfd> pipes;
    for (const Child& child : running_) {
        pipes.push_back({child.pipe, POLLIN, 0});
        seconds = std::clamp(limits_.seconds - child.clock.seconds(), 0.0, seconds);
    }
    poll(pipes.data(), pipes.size(), ceil_to_int(seconds * 1000));

    std::vector<Ended> ended;
    for (std::size_t i = running_.size(); i-- > 0;) {
        Child& child = running_[i];
        const bool is_open = pipes[i].revents == 0 || receive(child.pipe, child.received);
        if (is_open && child.clock.seconds() < limits_.seconds) continue;
        if (is_open) kill(-child.process, SIGKILL);
        ended.push_back(reap(child));
        running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return ended;
}

Children::Ended Children::reap(const Child& child) const {
    int status = 0;
    rusage usage{};
    while (wait4(child.process, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    close(child.pipe);

    Ended ended{child.tag, {}, {}, child.clock.seconds(), static_cast<std::size_t>(usage.ru_maxrss) * 1024};
    const int code = WEXITSTATUS(status);
    if (WIFEXITED(status) && code == 0) {
        ended.answer = child.received;
    } else if (WIFEXITED(status) && code <= static_cast<int>(Exit::cannot_write) && !child.received.empty()) {
        ended.failure.emplace(static_cast<Exit>(code), child.received);
    } else if (WIFEXITED(status)) {
        ended.failure.emplace(Exit::bad_input,
                              fmt::format("its bake quit with code {}; bake it alone to see why", code));
    } else if (ended.seconds >= limits_.seconds) {
        ended.failure.emplace(
            Exit::limit_passed,
            fmt::format("stopped after {} s; raise --time-limit or use a larger cell", limits_.seconds));
    } else if (WTERMSIG(status) == SIGKILL || ended.peak_memory_bytes > limits_.memory_bytes / 2) {
        ended.failure.emplace(Exit::limit_passed,
                              fmt::format("died at {} MiB, probably for want of memory; raise --memory-limit, lower "
                                          "--jobs or use a larger cell",
                                          ended.peak_memory_bytes >> 20));
    } else {
        ended.failure.emplace(Exit::bad_input, fmt::format("its bake crashed ({}); please report it with the file",
                                                           strsignal(WTERMSIG(status))));
    }
    return ended;
}

int core_count() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1, static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
}

std::uint64_t physical_memory_bytes() { return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

}  // namespace navbake::pipeline
