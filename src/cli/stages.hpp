#pragma once

#include <filesystem>

#include "support/stage_mesh.hpp"

namespace navbake::cli {

/// The folder of `bake --stages`. Throws `Exit::cannot_write`, or `Exit::bad_settings` rather than replace an input.
class StageFolder {
public:
    /// Makes the folder.
    StageFolder(std::filesystem::path folder, std::vector<std::filesystem::path> inputs);

    void write(std::string_view stage, const StageMesh& mesh) const;
    /// The last stage: each layer of the finished blob.
    void write_regions(const std::string& bytes) const;

private:
    [[nodiscard]] std::filesystem::path path_of(std::string_view stage) const;

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> inputs_;
};

}  // namespace navbake::cli
