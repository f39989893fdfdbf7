#pragma once
// The stages of an import round the readers, in order.

#include <filesystem>
#include <set>
#include <string>
#include "scene/import.hpp"
#include "scene/names.hpp"

namespace navbake::scene {

/// The bytes of an input or a side file. Refuses, naming the file, one that is missing, empty, too large, a folder, or
/// a Git LFS pointer in place of the asset.
[[nodiscard]] std::string read_asset(const std::filesystem::path& path);

// Assigns a role to each node and material, from names, parents and the settings.

struct AssignedRole {
    Meaning meaning;
    /// The node that named the role: this one, or an ancestor.
    std::uint32_t owner = 0;
    /// Matches an `ignore` glob, or is art that a hull replaces.
    bool is_skipped = false;
    /// Matches a `collision` glob, or there is none.
    bool is_chosen = false;
    /// For art with several instances: those that a hull replaces. Empty if there is none.
    std::vector<bool> is_replaced;
};

struct RoleAssignment {
    std::vector<AssignedRole> nodes, meshes;
    /// From each node's space to the scene's.
    std::vector<Transform> to_world;
    /// From the file's space to the scene's.
    Transform root;

    /// From the space of a node's meshes to the scene's, for each of its instances.
    [[nodiscard]] std::vector<Transform> placements(const SceneGraph& graph, std::uint32_t node) const;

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

/// Skips the art that `UCX_` hulls stand for.
void replace_art(const SceneGraph& graph, RoleAssignment& roles);

/// Places every instance of every node, and sorts them into obstacles, volumes and markers.
/// Refuses coordinates that are not finite, and counts that pass a limit.
[[nodiscard]] Scene flatten(const SceneGraph& graph, const RoleAssignment& roles, Axis up, Warnings& warnings);

/// Warns of a scene that is valid but looks wrong: a stray vertex, or ground that is in centimetres, on its side or
/// inside out. Stating the scale or the up axis in the settings silences the warning about it.
/// `turned_from` is the up axis of a Collada file, and else the scene's.
void warn_if_implausible(const Scene& scene, const ImportSettings& settings, Axis turned_from, Warnings& warnings);

/// Whether the proportions of a level say that `other` is up, and not the scene's own axis.
[[nodiscard]] bool seems_to_have_up(const Scene& scene, Axis other);

}  // namespace navbake::scene
