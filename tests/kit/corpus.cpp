// Apart from folders.cpp, which a benchmark links without Catch2.

#include <cstdlib>

#include "kit/folders.hpp"
#include "kit/skip.hpp"

namespace navbake::test {

std::filesystem::path corpus_file(const std::filesystem::path& name) {
    const char* folder = std::getenv("NAVBAKE_CORPUS");
    if (folder == nullptr || *folder == '\0') skip("NAVBAKE_CORPUS is unset");
    return folder / name;
}

}  // namespace navbake::test
