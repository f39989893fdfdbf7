#pragma once

#include <functional>

#include "pipeline/batch/record.hpp"
#include "pipeline/batch/shared_folder.hpp"

namespace navbake::pipeline {

constexpr std::uint64_t kUsualCacheBytes = std::uint64_t{5} << 30;

/// Blobs by the digest of their recipe. Which side files belong in a recipe is known only after a bake, so, as in
/// ccache's direct mode, a first entry keyed on the source alone lists those that earlier bakes of it opened.
class Cache {
public:
    /// Unless `writable`, it leaves the disk as it is. Throws `Exit::cannot_write`.
    Cache(std::filesystem::path folder, bool writable);

    /// `start` names the source alone, and `side_file` gives the present digest of another input by its name.
    /// A damaged entry is a miss, which the next `store` replaces.
    [[nodiscard]] std::optional<Artifact> find(const Recipe& start,
                                               const std::function<Digest(const std::string&)>& side_file) const;

    /// Throws `Exit::cannot_write`.
    void store(const Artifact& artifact) const;

    /// The same for one step of a bake.
    [[nodiscard]] std::optional<std::string> find_step(Digest key) const;
    void store_step(Digest key, std::string bytes) const;

    /// Removes the entries that were used longest ago until the rest fit. It touches no other file.
    void trim(std::uint64_t most_bytes) const;

    /// Ends this run's use of the folder.
    void close();

private:
    using SideFiles = std::vector<std::string>;

    [[nodiscard]] std::filesystem::path path_of(Digest key, std::string_view extension) const;
    template <class Contents>
    [[nodiscard]] std::optional<Contents> load(const std::filesystem::path& entry) const;
    [[nodiscard]] std::vector<SideFiles> side_file_lists(const Recipe& start) const;

    std::filesystem::path folder_;
    std::optional<SharedFolder> share_;
};

}  // namespace navbake::pipeline
