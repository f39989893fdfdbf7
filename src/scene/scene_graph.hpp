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
    /// The cause and the mend, if the geometry could not be read. The import fails unless the mesh is ignored.
    std::string unread;
};

struct SceneNode {
    static constexpr std::uint32_t kNoParent = ~0U;

    std::string name;
    /// Comes before its children in `SceneGraph::nodes`.
    std::uint32_t parent = kNoParent;
    /// From this node's space to its parent's, or to the file's if the graph `has_global_transforms`.
    Transform transform;
    std::vector<std::uint32_t> meshes;
    /// Places the meshes several times in this node's space. Empty means once.
    std::vector<Transform> instances;
    std::vector<Property> properties;
    /// Further names of the node.
    std::vector<std::string> aliases;
    /// Where a node without faces is, in its own space. OBJ does not always say.
    std::optional<Vec3> position = Vec3{};
    /// The meshes are already in the file's space, so neither `transform` nor `instances` moves them.
    bool is_skinned = false;
};

struct SceneGraph {
    /// Unset if the format does not say.
    std::optional<Axis> up;
    /// Metres in one unit. Unset if the format does not say.
    std::optional<double> unit;
    /// Results have Y up whatever `up` is, unless the settings state another axis.
    bool turns_to_y_up = false;
    bool has_global_transforms = false;
    /// Applies to the whole file.
    Transform root;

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

/// The first three rows of a matrix of 16 numbers, which is stored column by column.
inline Transform from_columns(const double* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

/// The quarter turn that takes one up axis to another.
inline Transform up_axis_rotation(Axis from, Axis to) {
    const Vec3 a = from_y_up(Vec3{0, 1, 0}, from), b = from_y_up(Vec3{0, 1, 0}, to);
    return from == to ? Transform{} : Transform::rotation(cross(a, b) * 90);
}

/// For `SourceMesh::unread`.
inline std::string not_polygons(const std::string& kind) {
    return "geometry of the kind " + kind + " is not read; export it as polygons";
}

/// Refuses a file whose content is wrong. `import_files` puts the file's name in front.
[[noreturn]] inline void refuse(const std::string& cause, std::string_view mend = "export the file again") {
    throw Error(Exit::bad_input, cause + "; " + std::string(mend));
}

}  // namespace navbake::scene
