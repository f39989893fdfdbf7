// FBX and Collada give a material to each placement of a geometry, not to the geometry.
#pragma once

#include <map>
#include <string>

#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene {

/// Makes one mesh for each pair of a run of faces and a material. The faces are not copied.
class MaterialBinder {
public:
    explicit MaterialBinder(SceneGraph& graph) : graph_(graph) {}

    /// Gives `node` the faces of `unbound` with `material`.
    void attach(std::uint32_t node, SourceMesh unbound, std::string material) {
        if (unbound.count == 0 && unbound.unread.empty()) return;
        kPlacedMeshes.check(++placed_);
        const auto [found, is_new] =
            meshes_.try_emplace({unbound.first, unbound.unread, material}, graph_.meshes.size());
        if (is_new) {
            kInstances.check(graph_.meshes.size());
            unbound.material = std::move(material);
            graph_.meshes.push_back(std::move(unbound));
        }
        graph_.nodes[node].meshes.push_back(found->second);
    }

private:
    SceneGraph& graph_;
    std::map<std::tuple<std::uint32_t, std::string, std::string>, std::uint32_t> meshes_;
    std::size_t placed_ = 0;
};

}  // namespace navbake::scene
