#pragma once

#include <span>

#include <set>
#include "scene/scene.hpp"

namespace navbake::scene {

/// A name for whatever fits one of the globs.
struct GlobRule {
    std::string name;
    std::vector<std::string> patterns;
};

struct ImportSettings {
    /// The input's up axis. Unset, it comes from the file, or else is Y.
    std::optional<Axis> up;
    /// Metres in one unit of the input. Unset, it comes from the file, or else is 1.
    std::optional<double> scale;
    /// Globs of nodes or materials to skip.
    std::vector<std::string> ignore;
    /// Globs of nodes or materials to use alone. Empty means all.
    std::vector<std::string> collision;
    /// Area types for nodes and materials.
    std::vector<GlobRule> areas;
    /// Nodes that act as if they had a name with a meaning, for files that cannot be renamed.
    std::vector<GlobRule> treat_as;
    /// Whether agents will walk here. The warnings about units, the up axis and facing only make sense for ground.
    bool is_ground = true;
};

struct Imported {
    Scene scene;
    /// Every file that was read: the inputs, then their side files.
    std::vector<std::filesystem::path> files;
    Warnings warnings;
    /// The globs of the settings that fit some node or material.
    std::set<std::string> matched_globs;
};

/// Reads mesh files, or one `.3dmap`, into one scene. Throws an `Error` that names the file.
[[nodiscard]] Imported import_files(std::span<const std::filesystem::path> inputs, const ImportSettings& settings);

/// The same for files that need not hold any obstacle. They are turned to `up`, if that is set.
[[nodiscard]] Imported import_additions(std::span<const std::filesystem::path> inputs, const ImportSettings& settings,
                                        std::optional<Axis> up);

/// Whether the extension is that of a format which `import_files` reads.
[[nodiscard]] bool is_importable(const std::filesystem::path& path);

/// Adds a moved copy of `part` to `whole`, uniting their area types.
void append(Scene& whole, const Scene& part, const Transform& placement);

}  // namespace navbake::scene
