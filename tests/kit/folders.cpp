#include "kit/folders.hpp"

#include <random>

#include "support/files.hpp"

namespace navbake::test {

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("navbake-test-" + std::to_string(random()));
    } while (!create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

std::filesystem::path project_file(const std::filesystem::path& name) { return NAVBAKE_SOURCE_DIR / name; }

}  // namespace navbake::test
