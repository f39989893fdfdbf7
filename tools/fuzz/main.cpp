// The entry point for libFuzzer. NAVBAKE_FUZZ names the target.

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <map>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/worker.hpp"
#include "targets.hpp"

namespace navbake::fuzz {
namespace {

using Target = void (*)(std::string_view);

Target chosen_target() {
    const std::map<std::string_view, Target> targets{
        {"obj", [](std::string_view bytes) { mesh(bytes, ".obj"); }},
        {"stl", [](std::string_view bytes) { mesh(bytes, ".stl"); }},
        {"ply", [](std::string_view bytes) { mesh(bytes, ".ply"); }},
        {"gltf", [](std::string_view bytes) { mesh(bytes, ".gltf"); }},
        {"fbx", [](std::string_view bytes) { mesh(bytes, ".fbx"); }},
        {"collada", [](std::string_view bytes) { mesh(bytes, ".dae"); }},
        {"voxel_map", [](std::string_view bytes) { mesh(bytes, ".3dmap"); }},
        {"settings", settings},
        {"assembly", assembly},
        {"queries", queries},
        {"blob", damaged_blob},
    };
    const char* name = std::getenv("NAVBAKE_FUZZ");
    if (const auto found = targets.find(name != nullptr ? name : ""); found != targets.end()) return found->second;
    std::fputs("Set NAVBAKE_FUZZ to one of:\n", stderr);
    for (const auto& target : targets) std::fprintf(stderr, "  %s\n", target.first.data());
    std::_Exit(2);
}

struct ScratchFolder {
    std::filesystem::path path = std::filesystem::temp_directory_path() / ("navbake-fuzz-" + std::to_string(getpid()));

    ScratchFolder() { std::filesystem::create_directory(path); }
    ~ScratchFolder() { std::filesystem::remove_all(path); }
};

}  // namespace

std::filesystem::path scratch_file(const std::string& name, std::string_view bytes) {
    static const ScratchFolder folder;
    // Renaming over an old file makes some file systems wait for the disk.
    std::filesystem::remove(folder.path / name);
    write_file(folder.path / name, bytes);
    return folder.path / name;
}

}  // namespace navbake::fuzz

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    navbake::serve_if_worker(*argc, *argv);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = navbake::fuzz::chosen_target();
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const navbake::Error& error) {
        navbake::fuzz::require(error.code() != navbake::Exit::done && *error.what() != '\0');
    }
    return 0;
}
