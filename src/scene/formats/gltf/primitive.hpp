#pragma once

#include "scene/formats/gltf/file.hpp"

namespace navbake::scene::gltf {

/// How a node deforms its mesh while nothing is animated.
struct Pose {
    /// One for each morph target.
    std::vector<double> weights;
    /// From the mesh's space to the world, for each joint. Empty without a skin.
    std::vector<Transform> joints;
    /// The same for a vertex that no joint pulls.
    Transform unweighted;

    [[nodiscard]] bool is_rigid() const { return weights.empty() && joints.empty(); }
};

/// Adds the vertices and triangles of a mesh's primitives to a graph. Points and lines add nothing.
class PrimitiveReader {
public:
    PrimitiveReader(GltfFile& file, SceneGraph& graph) : file_(file), graph_(graph) {}

    void add(const Json& primitive, const Pose& pose);

private:
    struct VertexRange {
        std::size_t first = 0, count = 0;
    };

    GltfFile& file_;
    SceneGraph& graph_;
    /// The primitives of a mesh often share one accessor of positions.
    std::map<std::size_t, VertexRange> shared_;
};

}  // namespace navbake::scene::gltf
