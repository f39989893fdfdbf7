// Linked into the ARM64 programs for their tests. A program under qemu-user cannot start another of its kind by itself,
// so this starts each in an emulator of its own.

#include <dlfcn.h>
#include <spawn.h>

#include <cstring>
#include <filesystem>
#include <vector>

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const* arguments, char* const* environment) {
    std::string emulator = "qemu-aarch64";
    std::string program = std::filesystem::canonical(path);
    std::vector<char*> words{emulator.data(), program.data()};
    for (int i = 1; arguments[i - 1] != nullptr; ++i) words.push_back(arguments[i]);
    return posix_spawnp(child, emulator.c_str(), actions, attributes, words.data(), environment);
}

/// What is found on the PATH is one of the host's programs.
int posix_spawnp(pid_t* child, const char* file, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const* arguments, char* const* environment) {
    const auto of_the_library = reinterpret_cast<decltype(&posix_spawn)>(dlsym(RTLD_NEXT, "posix_spawnp"));
    const auto spawn = std::strchr(file, '/') != nullptr ? &posix_spawn : of_the_library;
    return spawn(child, file, actions, attributes, arguments, environment);
}
