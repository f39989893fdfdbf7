#pragma once

#include <map>
#include <vector>

#include "scene/formats/fbx/objects.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::fbx {

/// The faces of a geometry that use one of its model's materials.
struct MaterialSlot {
    /// Counts the materials that are connected to the model. It may be out of range.
    double index = 0;
    SourceMesh faces;
};

/// Adds the vertices and faces of a `Geometry` to the graph, with its blend shapes at their saved weights.
[[nodiscard]] std::vector<MaterialSlot> add_geometry(const Object& geometry, SceneGraph& graph);

/// An index from an array of numbers. Refuses one that is not below `count`.
[[nodiscard]] std::size_t vertex_index(double index, std::size_t count);

}  // namespace navbake::scene::fbx
