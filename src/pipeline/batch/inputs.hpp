#pragma once
// Compares the files of an asset with those that its recipe names.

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

/// Why an output must be made again, in words for the user; empty if it need not. `last` is what the ledger says of it,
/// or null, and `now` is the source's present recipe without side files. Only contents count, never times.
[[nodiscard]] std::string why_stale(const std::filesystem::path& source, const std::filesystem::path& output,
                                    const BakeRecord* last, const Recipe& now, InputFiles& files);

}  // namespace navbake::pipeline
