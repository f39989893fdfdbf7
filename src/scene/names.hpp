#pragma once
// What names and custom properties say about a node or a material. Case never matters.

#include "scene/scene_graph.hpp"

namespace navbake::scene {

enum class Role : std::uint8_t { art, hull, convex_hull, ignored, cutter, blocked, area, seed, link_from, link_to };

constexpr bool is_hull(Role role) { return role == Role::hull || role == Role::convex_hull; }
constexpr bool is_obstacle(Role role) { return role == Role::art || is_hull(role); }
constexpr bool is_volume(Role role) { return role == Role::cutter || role == Role::blocked || role == Role::area; }
constexpr bool is_link_end(Role role) { return role == Role::link_from || role == Role::link_to; }

/// Every string is in lower case, and empty where nothing is said.
struct Meaning {
    Role role = Role::art;
    std::string area;
    /// For a hull: its name without the prefix, which starts with the name of the art that it replaces.
    std::string hull_of;
    /// For the end of a link: the name that both ends share.
    std::string link;
    bool one_way = false;
};

/// Of the node's name and its aliases, the first that gives it a role, or else the name.
[[nodiscard]] std::string_view meaningful_name(const SceneNode& node);

/// What the node says of itself. Properties win over names.
[[nodiscard]] Meaning meaning_of(const SceneNode& node);

/// A material can only give an area type, or be ignored.
[[nodiscard]] Meaning meaning_of(const SourceMesh& mesh);

/// Without the number that editors give a copy: `.001`, `_2` or ` (3)`.
[[nodiscard]] std::string_view unnumbered(std::string_view name);

/// A name in lower case, without a namespace such as Maya's `level:`.
[[nodiscard]] std::string plain_name(std::string_view name);

/// What a game calls the area volume of a node: `door_01` for `nav_area_Door_01`.
[[nodiscard]] std::string volume_name(std::string_view node);

/// The names of the art that a hull may stand for, best first: `wall_01` gives `wall_01`, then `wall`.
[[nodiscard]] std::vector<std::string> replaced_names(std::string_view hull_of);

}  // namespace navbake::scene
