#include "scene/stages.hpp"

#include <map>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

bool matches_any(std::string_view name, std::span<const std::string> globs, std::set<std::string>& matched) {
    bool any = false;
    for (const std::string& glob : globs) {
        if (name.empty() || !matches_glob(glob, name)) continue;
        matched.insert(glob);
        any = true;
    }
    return any;
}

Meaning effective_meaning(const SceneNode& node, const ImportSettings& settings, std::set<std::string>& matched) {
    Meaning meaning = meaning_of(node);
    for (const GlobRule& rule : settings.treat_as) {
        const auto matches = [&](const std::string& name) { return matches_any(name, rule.patterns, matched); };
        if (matches(node.name) || std::ranges::any_of(node.aliases, matches))
            meaning = meaning_of(SceneNode{.name = rule.name});
    }
    return meaning;
}

void apply_globs(std::string_view name, const ImportSettings& settings, std::set<std::string>& matched,
                 AssignedRole& assigned) {
    const auto matches = [&](std::span<const std::string> globs) { return matches_any(name, globs, matched); };
    if (matches(settings.ignore)) assigned.is_skipped = true;
    if (matches(settings.collision) || settings.collision.empty()) assigned.is_chosen = true;
    for (const GlobRule& rule : settings.areas) {
        if (matches(rule.patterns)) assigned.meaning.area = lower_case(rule.name);
    }
}

void inherit(const AssignedRole& parent, AssignedRole& child) {
    const Role above = parent.meaning.role, own = child.meaning.role;
    // Exporters repeat a name on the node that holds the mesh, and a trigger's own hull is no obstacle either.
    const bool follows = own == Role::art ||
                         (is_link_end(own) && own == above && child.meaning.link == parent.meaning.link) ||
                         (is_hull(own) && above == Role::ignored);
    if (follows) {
        child.meaning.role = above;
        child.owner = parent.owner;
    }
    if (child.meaning.area.empty()) child.meaning.area = parent.meaning.area;
    child.is_skipped = child.is_skipped || parent.is_skipped;
    child.is_chosen = child.is_chosen || parent.is_chosen;
}

}  // namespace

std::vector<Transform> RoleAssignment::placements(const SceneGraph& graph, std::uint32_t node) const {
    const SceneNode& source = graph.nodes[node];
    if (source.is_skinned) return {root};
    if (source.instances.empty()) return {to_world[node]};
    std::vector<Transform> all;
    all.reserve(source.instances.size());
    for (const Transform& instance : source.instances) all.push_back(to_world[node] * instance);
    return all;
}

RoleAssignment assign_roles(const SceneGraph& graph, const Transform& root, const ImportSettings& settings,
                            std::set<std::string>& matched) {
    RoleAssignment roles{.root = root};
    for (const SourceMesh& mesh : graph.meshes) {
        apply_globs(mesh.material, settings, matched, roles.meshes.emplace_back(AssignedRole{meaning_of(mesh)}));
    }
    std::vector<std::uint32_t> depths;
    for (const SceneNode& node : graph.nodes) {
        const bool is_root = node.parent == SceneNode::kNoParent;
        kNesting.check(depths.emplace_back(is_root ? 1 : depths[node.parent] + 1));
        roles.to_world.push_back((is_root || graph.has_global_transforms ? root : roles.to_world[node.parent]) *
                                 node.transform);

        AssignedRole assigned{effective_meaning(node, settings, matched),
                              static_cast<std::uint32_t>(roles.nodes.size())};
        apply_globs(node.name, settings, matched, assigned);
        for (const std::string& alias : node.aliases) apply_globs(alias, settings, matched, assigned);
        if (!is_root) inherit(roles.nodes[node.parent], assigned);
        roles.nodes.push_back(std::move(assigned));
    }
    replace_art(graph, roles);
    return roles;
}

}  // namespace navbake::scene
