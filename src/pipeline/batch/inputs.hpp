#pragma once

#include <mutex>
#include <unordered_map>

#include "pipeline/assembly.hpp"
#include "pipeline/batch/record.hpp"

namespace navbake::pipeline {

/// Translates between the files that a bake opens and the names that a recipe has for them.
class InputFiles {
public:
    explicit InputFiles(const Redirects& redirects) : redirects_(redirects) {}

    [[nodiscard]] std::filesystem::path path_of(const std::filesystem::path& source, const std::string& name) const;
    [[nodiscard]] std::string name_of(const std::filesystem::path& source, const std::filesystem::path& file) const;

    /// The digest of a side file. Each is read once, however many assets share it. It may be called from any thread.
    [[nodiscard]] Digest digest(const std::filesystem::path& source, const std::string& name);

private:
    const Redirects& redirects_;
    std::mutex mutex_;
    std::unordered_map<std::string, Digest> digests_;
};

/// The start of a recipe: all but the side files.
[[nodiscard]] Recipe recipe_for(const std::filesystem::path& source, Digest settings);

}  // namespace navbake::pipeline
