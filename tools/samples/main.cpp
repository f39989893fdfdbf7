#include <cstdio>

#include "samples/samples.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: write_samples DIR\n", stderr);
        return static_cast<int>(navbake::Exit::bad_settings);
    }
    try {
        for (const auto& [name, text] : navbake::samples::all_samples()) {
            const std::filesystem::path file = std::filesystem::path(argv[1]) / name;
            create_directories(file.parent_path());
            navbake::write_file(file, text);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return static_cast<int>(navbake::Exit::cannot_write);
    }
}
