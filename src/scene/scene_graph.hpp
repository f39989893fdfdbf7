#pragma once
// One file as it was authored: what every format's reader returns, before names and transforms are applied.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geometry/transform.hpp"
#include "support/error.hpp"

namespace navbake::scene {

using IndexedTriangle = std::array<std::uint32_t, 3>;

/// A custom property, such as one of glTF's `extras`. A switch that is on has an empty value.
struct Property {
    std::string key, value;
};

/// A run of `SceneGraph::faces` with one material.
struct SourceMesh {
    std::uint32_t first = 0, count = 0;
    std::string material;
    std::vector<Property> properties;
};

struct SceneNode {
    static constexpr std::uint32_t kNoParent = ~0U;

    std::string name;
    /// Comes before its children in `SceneGraph::nodes`.
    std::uint32_t parent = kNoParent;
    /// From this node's space to its parent's.
    Transform transform;
    std::vector<std::uint32_t> meshes;
    /// Places the meshes several times in this node's space. Empty means once.
    std::vector<Transform> instances;
    std::vector<Property> properties;
    /// Further names of the node.
    std::vector<std::string> aliases;
    /// Where a node without faces is, in its own space. OBJ does not always say.
    std::optional<Vec3> position = Vec3{};
};

struct SceneGraph {
    /// Unset if the format does not say.
    std::optional<Axis> up;
    /// Metres in one unit. Unset if the format does not say.
    std::optional<double> unit;

    std::vector<Vec3> vertices;
    std::vector<IndexedTriangle> faces;
    std::vector<SourceMesh> meshes;
    std::vector<SceneNode> nodes;

    std::vector<std::filesystem::path> side_files;
    Warnings warnings;

    /// Makes a mesh of the faces from the end of the last one up to `end`, or of all the rest. Returns its index.
    std::uint32_t close_mesh(std::string material = {}, std::size_t end = SIZE_MAX) {
        const std::uint32_t first = meshes.empty() ? 0 : meshes.back().first + meshes.back().count;
        const auto count = static_cast<std::uint32_t>(std::min(end, faces.size()) - first);
        meshes.push_back({.first = first, .count = count, .material = std::move(material)});
        return static_cast<std::uint32_t>(meshes.size() - 1);
    }
};

/// Refuses a file whose content is wrong. `import_files` puts the file's name in front.
[[noreturn]] inline void refuse(const std::string& cause, std::string_view mend = "export the file again") {
    throw Error(Exit::bad_input, cause + "; " + std::string(mend));
}

}  // namespace navbake::scene
