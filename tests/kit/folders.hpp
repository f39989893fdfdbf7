#pragma once

#include <filesystem>
#include <string_view>

namespace navbake::test {

/// A fresh folder that is removed with everything in it.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Writes a file, creating the folders above it, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// A path inside the checkout, such as `data/station.gltf`.
[[nodiscard]] std::filesystem::path project_file(const std::filesystem::path& name);

/// A path inside the folder named by NAVBAKE_CORPUS. Skips the test when that is unset.
[[nodiscard]] std::filesystem::path corpus_file(const std::filesystem::path& name);

}  // namespace navbake::test
