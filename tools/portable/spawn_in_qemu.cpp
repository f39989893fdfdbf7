// Linked into the ARM64 baker for its test. A program under qemu-user cannot start another of its kind by itself, so
// this starts the baker's workers in an emulator of their own.

#include <spawn.h>

#include <filesystem>
#include <vector>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of the C library are reserved.
int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const* arguments, char* const* environment) {
    std::string emulator = "qemu-aarch64";
    std::string program = std::filesystem::canonical(path);
    std::vector<char*> words{emulator.data(), program.data()};
    for (int i = 1; arguments[i - 1] != nullptr; ++i) words.push_back(arguments[i]);
    return posix_spawnp(child, emulator.c_str(), actions, attributes, words.data(), environment);
}
