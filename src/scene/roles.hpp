#pragma once
// Assigns a role to each node and material, from names, parents and the settings.

#include <set>

#include "scene/import.hpp"
#include "scene/names.hpp"

namespace navbake::scene {

struct AssignedRole {
    Meaning meaning;
    /// The node that named the role: this one, or an ancestor.
    std::uint32_t owner = 0;
    /// Matches an `ignore` glob, or is art that a hull replaces.
    bool is_skipped = false;
    /// Matches a `collision` glob, or there is none.
    bool is_chosen = false;
};

struct RoleAssignment {
    std::vector<AssignedRole> nodes, meshes;
    /// From each node's space to the scene's.
    std::vector<Transform> to_world;

    /// Whether a mesh counts when this node holds it.
    [[nodiscard]] bool uses(std::uint32_t node, std::uint32_t mesh) const {
        const AssignedRole &holder = nodes[node], &material = meshes[mesh];
        if (holder.is_skipped || holder.meaning.role == Role::ignored) return false;
        if (!is_obstacle(holder.meaning.role)) return true;
        return !material.is_skipped && material.meaning.role != Role::ignored &&
               (holder.is_chosen || material.is_chosen);
    }
};

/// Adds the globs that match something to `matched`.
[[nodiscard]] RoleAssignment assign_roles(const SceneGraph& graph, const Transform& root,
                                          const ImportSettings& settings, std::set<std::string>& matched);

}  // namespace navbake::scene
