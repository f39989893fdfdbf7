#include "pipeline/batch/children.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "pipeline/failure.hpp"

namespace navbake::pipeline {
namespace {

/// Seconds. A longer task hardly notices a fork, and may leave much memory behind.
constexpr double kQuick = 0.05;

/// Comes before an answer, or before an error's text.
struct Header {
    std::size_t size, peak_memory_bytes;
    int code;
    /// Whether the child waits for another task.
    int stays;
};

bool send_all(int socket, const void* data, std::size_t size) {
    for (std::string_view rest(static_cast<const char*>(data), size); !rest.empty();) {
        const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) rest.remove_prefix(count);
    }
    return true;
}

std::size_t peak_bytes(const rusage& usage) { return static_cast<std::size_t>(usage.ru_maxrss) * 1024; }

/// Returns whether to stay for another.
bool answer_task(int socket, const Children::Work& work) {
    Children::Task task;
    if (recv(socket, &task, sizeof task, MSG_WAITALL) != sizeof task) return false;
    const Stopwatch clock;
    Exit code = Exit::done;
    std::string answer;
    try {
        answer = work(task);
    } catch (...) {
        const Error error = current_failure();
        code = error.code();
        answer = error.what();
    }
    rusage own{}, readers{};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &readers);
    const bool stays = code == Exit::done && task.threads == 1 && clock.seconds() < kQuick;
    const Header header{answer.size(), std::max(peak_bytes(own), peak_bytes(readers)), static_cast<int>(code),
                        stays ? 1 : 0};
    answer.insert(0, reinterpret_cast<const char*>(&header), sizeof header);
    return send_all(socket, answer.data(), answer.size()) && stays;
}

/// Nothing until all that it announces has come too.
std::optional<Header> header_of(std::string_view received) {
    Header header{};
    if (received.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, received.data(), sizeof header);
    return received.size() - sizeof header == header.size ? std::optional(header) : std::nullopt;
}

void lower_limit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

[[noreturn]] void be_child(pid_t parent, int socket, [[maybe_unused]] const ChildLimits& limits,
                           const Children::Work& work) {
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

    while (answer_task(socket, work)) {
    }
    _exit(EXIT_SUCCESS);
}

/// Reads what has come. Returns whether the socket is still open.
bool receive(int socket, std::string& received) {
    std::array<char, 1 << 16> buffer;
    while (true) {
        const ssize_t count = recv(socket, buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
        received.append(buffer.data(), count);
    }
}

}  // namespace

Children::~Children() {
    running_.insert(running_.end(), idle_.begin(), idle_.end());
    for (const Child& child : running_) kill(-child.process, SIGKILL);
    for (const Child& child : running_) {
        waitpid(child.process, nullptr, 0);
        close(child.socket);
    }
}

Children::Child Children::fork_child() const {
    const auto failure = [](int cause) {
        return Error(Exit::limit_passed, fmt::format("cannot start a process: {}; lower --jobs", std::strerror(cause)));
    };
    // If whoever started us ignores this signal, exit codes would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw failure(errno);
    const pid_t parent = getpid(), process = fork();
    const int cause = errno;
    if (process == 0) be_child(parent, ends[1], limits_, work_);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        throw failure(cause);
    }
    setpgid(process, process);
    return {process, ends[0]};
}

void Children::start(Task task) {
    // A child may have been killed while it was idle.
    while (!idle_.empty() && !send_all(idle_.back().socket, &task, sizeof task)) {
        reap(idle_.back());
        idle_.pop_back();
    }
    if (idle_.empty()) send_all(idle_.emplace_back(fork_child()).socket, &task, sizeof task);
    running_.push_back({idle_.back().process, idle_.back().socket, task.tag});
    idle_.pop_back();
}

std::vector<Children::Ended> Children::wait(double seconds) {
    std::vector<pollfd> sockets;
    for (const Child& child : running_) {
        sockets.push_back({child.socket, POLLIN, 0});
        seconds = std::clamp(limits_.seconds - child.clock.seconds(), 0.0, seconds);
    }
    poll(sockets.data(), sockets.size(), ceil_to_int(seconds * 1000));

    std::vector<Ended> ended;
    for (std::size_t i = running_.size(); i-- > 0;) {
        Child& child = running_[i];
        const bool is_open = sockets[i].revents == 0 || receive(child.socket, child.received);
        if (const std::optional<Header> header = header_of(child.received)) {
            Ended& task = ended.emplace_back(Ended{child.tag,
                                                   child.received.substr(sizeof(Header)),
                                                   {},
                                                   child.clock.seconds(),
                                                   header->peak_memory_bytes});
            if (header->code != 0)
                task.failure.emplace(static_cast<Exit>(header->code), std::exchange(task.answer, {}));
            header->stays != 0 ? idle_.push_back({child.process, child.socket}) : void(reap(child));
        } else if (is_open && child.clock.seconds() < limits_.seconds) {
            continue;
        } else {
            if (is_open) kill(-child.process, SIGKILL);
            ended.push_back(reap(child));
        }
        running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return ended;
}

Children::Ended Children::reap(const Child& child) const {
    int status = 0;
    rusage usage{};
    while (wait4(child.process, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    close(child.socket);

    Ended ended{child.tag, {}, {}, child.clock.seconds(), peak_bytes(usage)};
    if (WIFEXITED(status)) {
        ended.failure.emplace(Exit::bad_input,
                              fmt::format("its bake quit with code {}; bake it alone to see why", WEXITSTATUS(status)));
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
