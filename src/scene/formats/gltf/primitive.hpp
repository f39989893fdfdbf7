#pragma once

#include "scene/formats/gltf/document.hpp"

namespace navbake::scene::gltf {

/// How a node deforms its mesh while nothing is animated.
struct Pose {
    /// One for each morph target.
    std::vector<double> weights;
    /// From the mesh's space to the world, for each joint. Empty without a skin.
    std::vector<Transform> joints;
};

/// Adds the vertices and triangles of a mesh's primitives to a model. Points and lines add nothing.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, Model& model) : document_(document), model_(model) {}

    void add(const Json& primitive, const Pose& pose);

private:
    struct Run {
        std::size_t first = 0, count = 0;
    };

    Document& document_;
    Model& model_;
    /// The primitives of a mesh often share one accessor of positions.
    std::map<std::size_t, Run> shared_;
};

}  // namespace navbake::scene::gltf
