#include "support/platform/programs.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <vector>

#include "support/platform/posix/retry.hpp"

namespace navbake::platform {

ProgramResult run_program(std::span<const std::string> words) {
    constexpr int kNotStarted = 127, kSignalled = 128;
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return {kNotStarted, words[0] + ": " + std::strerror(errno)};
    std::vector<char*> arguments;
    for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    pid_t child = 0;
    const int cause = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    ProgramResult result;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = retry([&] { return read(ends[0], block.data(), block.size()); })) > 0;)
        result.output.append(block.data(), count);
    close(ends[0]);
    if (cause != 0) return {kNotStarted, words[0] + ": " + std::strerror(cause)};

    int status = 0;
    rusage usage{};
    retry([&] { return wait4(child, &status, 0, &usage); });
    result.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
    if (!WIFEXITED(status)) result.output += std::string("error: ") + strsignal(WTERMSIG(status)) + '\n';
    result.peak_memory_bytes = std::uint64_t(usage.ru_maxrss) * 1024;
    return result;
}

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace navbake::platform
