#include "kit/folders.hpp"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "support/files.hpp"

namespace navbake::test {

TempFolder::TempFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "navbake-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = name;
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
