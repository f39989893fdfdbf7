#pragma once
// Volumes and links that are kept outside an asset. Positions are in metres and in the input's axes, and names are in
// lower case.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geometry/transform.hpp"

namespace navbake::pipeline {

/// What a `[[volume]]` and a `[[link]]` have in common.
struct MarkupEntry {
    std::string name;
    /// Empty for a blocked volume.
    std::string area;
    std::optional<double> cost;
    /// Who it is for. Empty means every agent.
    std::vector<std::string> agents;
    /// Such as `navbake.toml:4`.
    std::string origin;
    /// Its keys and values as TOML, a line each.
    std::string text;
};

struct MarkupVolume : MarkupEntry {
    /// It may have no thickness along one axis.
    Box box;
    /// About the centre of the box.
    Transform rotation;
};

struct MarkupLink : MarkupEntry {
    Vec3 from, to;
    bool one_way = false;
};

struct Markup {
    /// Mesh files that are read along with the asset.
    std::vector<std::filesystem::path> files;
    std::vector<MarkupVolume> volumes;
    std::vector<MarkupLink> links;

    [[nodiscard]] bool empty() const { return files.empty() && volumes.empty() && links.empty(); }

    /// Adds the entries of `more`, and the files that are not listed yet.
    void add(const Markup& more);
};

/// Absolute, and without `..` or a final slash. Links stay, so a linked asset takes the settings of where it appears.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file);

/// Everything in the markup as TOML, without origins, and with files named from `folder`.
[[nodiscard]] std::string fingerprint(const Markup& markup, const std::filesystem::path& folder);

}  // namespace navbake::pipeline
