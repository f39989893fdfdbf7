#include "scene/formats/skin.hpp"

namespace navbake::scene {

void apply_skin(const Skin& skin, std::size_t first_vertex, std::size_t first_face, SceneGraph& graph) {
    struct Blend {
        Vec3 sum;
        double weight = 0;
        /// Negative where mirroring joints have most of the weight.
        double handedness = 0;
    };
    const std::span<Vec3> vertices = std::span(graph.vertices).subspan(first_vertex);
    std::vector<Blend> blends(vertices.size());
    const auto pull = [&](std::size_t vertex, const Transform& joint, double weight) {
        blends[vertex].sum += joint(vertices[vertex]) * weight;
        blends[vertex].weight += weight;
        blends[vertex].handedness += joint.mirrors() ? -weight : weight;
    };
    for (const auto& [vertex, joint, weight] : skin.influences) {
        if (vertex >= vertices.size()) refuse("a skin does not fit its mesh");
        if (joint >= skin.joints.size()) refuse("a vertex uses a joint that does not exist");
        pull(vertex, skin.joints[joint], weight);
    }
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (blends[vertex].weight == 0) pull(vertex, skin.unweighted, 1);
        vertices[vertex] = blends[vertex].sum / blends[vertex].weight;
    }
    for (IndexedTriangle& face : std::span(graph.faces).subspan(first_face)) {
        double handedness = 0;
        for (const std::uint32_t corner : face) handedness += blends[corner - first_vertex].handedness;
        if (handedness < 0) std::swap(face[1], face[2]);
    }
}

}  // namespace navbake::scene
