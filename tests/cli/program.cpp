#include "cli/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "kit/skip.hpp"
#include "support/files.hpp"

namespace navbake::test {

Process::Process(const std::filesystem::path& working_folder, Arguments command) {
    std::vector<char*> words;
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams_.write("err", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, working_folder.c_str());
    const int failure = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT && command[0].find('/') == std::string::npos) skip(command[0] + " is not installed");
    if (failure != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

std::string Process::err() const { return read_file(streams_ / "err"); }

Ran Process::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams_ / "out"), err()};
}

Arguments navbake_with(Arguments arguments) {
    arguments.insert(arguments.begin(), NAVBAKE_PROGRAM);
    return arguments;
}

Ran run_navbake(const TempFolder& folder, Arguments arguments) {
    return run_program(folder, navbake_with(std::move(arguments)));
}

Ran run_program(const TempFolder& folder, Arguments command) {
    return Process(folder.path(), std::move(command)).wait();
}

}  // namespace navbake::test
