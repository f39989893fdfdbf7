#pragma once
// Runs navbake and other programs as a user would, without a shell.

#include <sys/types.h>

#include <string>
#include <vector>

#include "kit/folders.hpp"

namespace navbake::test {

using Arguments = std::vector<std::string>;

struct Ran {
    /// The exit code, or 128 and the signal that ended it.
    int code = 0;
    std::string out, err;
};

/// A program that runs in the background, and is killed if it has not been waited for.
class Process {
public:
    /// The first word is the program, which is looked for on the PATH. The test is skipped if it is not there.
    Process(const std::filesystem::path& working_folder, Arguments command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void signal(int number) const;
    /// What it has written to standard error so far.
    [[nodiscard]] std::string err() const;
    Ran wait();

private:
    TempFolder streams_;
    pid_t id_ = 0;
};

/// The built navbake, followed by the arguments.
[[nodiscard]] Arguments navbake_with(Arguments arguments);

/// Runs navbake to its end in `folder`.
Ran run_navbake(const TempFolder& folder, Arguments arguments);

/// Runs any program to its end in `folder`.
Ran run_program(const TempFolder& folder, Arguments command);

}  // namespace navbake::test
