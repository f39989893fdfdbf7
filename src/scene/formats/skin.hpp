// Linear blend skinning, for the pose that a file was saved in.
#pragma once

#include <span>
#include <vector>

#include "scene/scene_graph.hpp"

namespace navbake::scene {

/// The pull of one joint on one vertex.
struct Influence {
    std::size_t vertex = 0, joint = 0;
    double weight = 0;
};

struct Skin {
    /// From the mesh's space to the file's, for each joint.
    std::vector<Transform> joints;
    /// The weights of a vertex need not sum to one.
    std::vector<Influence> influences;
    /// Places a vertex that no joint pulls.
    Transform unweighted;
};

/// Moves the vertices of a mesh, from `first_vertex` to the last of the graph, into the file's space. Its faces, from
/// `first_face` on, are turned over where the joints mirror them. Refuses an influence whose indices are out of range.
void apply_skin(const Skin& skin, std::size_t first_vertex, std::size_t first_face, SceneGraph& graph);

}  // namespace navbake::scene
