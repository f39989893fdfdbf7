#include "support/platform/process.hpp"

#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>
#include <vector>

#include "support/platform/files.hpp"
#include "support/platform/posix/retry.hpp"

namespace navbake::platform {
namespace {

constexpr std::uint64_t kKibibyte = 1024;

/// The child's end of the channel is its standard input. Returns zero, or the cause of failure.
int spawn_self(pid_t& child, int socket) {
    // The open file is this very program, even if it has been replaced on disk or runs under Valgrind.
    const int program = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (program < 0) return errno;
    const std::string path = "/proc/self/fd/" + std::to_string(program), parent = std::to_string(getpid());
    const std::array<const char*, 4> arguments{program_invocation_name, kChildFlag, parent.c_str(), nullptr};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    // In a process group of its own the child gets no Ctrl-C, which the parent would take for a crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int cause =
        posix_spawn(&child, path.c_str(), &actions, &attributes, const_cast<char**>(arguments.data()), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(program);
    return cause;
}

}  // namespace

void prepare_process(std::span<char*> /*arguments*/) {
    // A file would take the number of a closed standard stream, and then receive the log.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    // A write past the limit on file size then fails as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    // While this signal is ignored, which a process inherits, the exit status of children is discarded.
    std::signal(SIGCHLD, SIG_DFL);
#if defined(__GLIBC__)
    // Each tile frees what the next one needs. Returning that to the system in between costs 5% of a bake.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

std::vector<std::string> loaded_libraries() {
    std::vector<std::string> paths;
    const auto add = [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        return 0;
    };
    dl_iterate_phdr(add, &paths);
    return paths;
}

int core_count() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1, static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
}

std::uint64_t physical_memory_bytes() { return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

MemoryUse memory_use() {
    std::string status;
    if (read_blocks("/proc/self/status", [&](std::string_view block) { status += block; })) return {};
    const auto bytes_at = [&](std::string_view key) -> std::uint64_t {
        const std::size_t at = status.find(key);
        return at == std::string::npos ? 0 : std::stoull(status.substr(at + key.size())) * kKibibyte;
    };
    return {.data_bytes = bytes_at("VmData:"), .peak_bytes = bytes_at("VmHWM:")};
}

void reset_peak_memory() { static_cast<void>(write_bytes("/proc/self/clear_refs", "5", WriteMode::append)); }

void limit_process(std::uint64_t data_bytes, int cpu_seconds) {
    // Unlike a limit on address space, this leaves out what malloc reserves for each thread and never touches.
    rlimit data{};
    getrlimit(RLIMIT_DATA, &data);
    static const rlim_t inherited = data.rlim_cur;
    data.rlim_cur = std::min<rlim_t>(inherited, data_bytes);
    setrlimit(RLIMIT_DATA, &data);
    const itimerval timer{.it_value = {.tv_sec = cpu_seconds}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

ChildProcess::ChildProcess() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    channel_.emplace(ends[0], ends[0]);
    const Channel far_end(ends[1], ends[1]);
    pid_t child = 0;
    if (const int cause = spawn_self(child, ends[1])) throw std::system_error(cause, std::generic_category());
    id_ = child;
}

ChildProcess::~ChildProcess() {
    if (id_ != 0) stop();
}

Termination ChildProcess::stop() {
    kill(pid_t(id_), SIGKILL);
    int status = 0;
    rusage usage{};
    retry([&] { return wait4(pid_t(id_), &status, 0, &usage); });
    id_ = 0;

    using enum Termination::Cause;
    const std::uint64_t peak = usage.ru_maxrss * kKibibyte;
    if (WIFEXITED(status)) return {exited, std::to_string(WEXITSTATUS(status)), peak};
    const int signal = WTERMSIG(status);
    return {signal == SIGPROF ? timed_out : signal == SIGKILL ? killed : crashed, strsignal(signal), peak};
}

std::optional<Channel> connect_to_parent(std::span<char* const> arguments) {
    if (arguments.size() != 3 || std::string_view(arguments[1]) != kChildFlag) return std::nullopt;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent may have died before that.
    if (std::to_string(getppid()) != arguments[2]) std::_Exit(EXIT_FAILURE);
    prctl(PR_SET_NAME, program_invocation_short_name);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    const rlimit no_core_dump{};
    setrlimit(RLIMIT_CORE, &no_core_dump);
    return std::optional<Channel>(std::in_place, STDIN_FILENO, STDIN_FILENO);
}

}  // namespace navbake::platform
