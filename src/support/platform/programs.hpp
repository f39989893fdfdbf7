#pragma once
// Runs other programs, without a shell.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace navbake::platform {

struct ProgramResult {
    /// As a shell gives it: 127 if the program cannot be started, and above 128 after a signal or a crash.
    int exit_code = 0;
    /// Standard output and standard error together.
    std::string output;
    std::uint64_t peak_memory_bytes = 0;
};

/// The first word is the program, which is looked for on the PATH. Waits for its end. Any thread may call it.
[[nodiscard]] ProgramResult run_program(std::span<const std::string> words);

/// Where this program is.
[[nodiscard]] std::filesystem::path program_path();

}  // namespace navbake::platform
