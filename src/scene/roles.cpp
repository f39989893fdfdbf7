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

/// Skips the art that `UCX_` hulls stand for.
class ArtReplacer {
public:
    ArtReplacer(const SceneGraph& graph, RoleAssignment& roles)
        : graph_(graph), roles_(roles), mesh_bounds_(graph.meshes.size()) {
        for (std::uint32_t index = 0; index < graph.nodes.size(); ++index) {
            const SceneNode& node = graph.nodes[index];
            if (roles.nodes[index].meaning.role != Role::art || node.meshes.empty()) continue;
            art_[plain_name(node.name)].push_back(index);
            // Some exporters hang the mesh below the node that has the name.
            if (node.parent != SceneNode::kNoParent && graph.nodes[node.parent].meshes.empty()) {
                const std::string name = plain_name(graph.nodes[node.parent].name);
                if (name != plain_name(node.name)) art_below_[name].push_back(index);
            }
        }
    }

    void replace(std::uint32_t hull, std::string_view hull_of) {
        for (const std::string& name : replaced_names(hull_of)) {
            for (const auto* index : {&art_, &art_below_}) {
                const auto found = index->find(name);
                if (found == index->end()) continue;
                // Of several nodes with the name, those elsewhere have no hull and must stay obstacles.
                const Box reach = bounds(hull);
                for (const std::uint32_t art : found->second) {
                    AssignedRole& assigned = roles_.nodes[art];
                    assigned.is_skipped =
                        assigned.is_skipped || found->second.size() == 1 || reach.touches(bounds(art));
                }
                return;
            }
        }
    }

private:
    Box bounds(std::uint32_t node) {
        Box local;
        for (const std::uint32_t index : graph_.nodes[node].meshes) {
            const SourceMesh& mesh = graph_.meshes[index];
            if (mesh_bounds_[index].empty()) {
                for (const IndexedTriangle& face : std::span(graph_.faces).subspan(mesh.first, mesh.count)) {
                    for (const std::uint32_t corner : face) mesh_bounds_[index].add(graph_.vertices[corner]);
                }
            }
            local.add(mesh_bounds_[index]);
        }
        return local.empty() ? local : roles_.to_world[node](local);
    }

    const SceneGraph& graph_;
    RoleAssignment& roles_;
    std::vector<Box> mesh_bounds_;
    std::map<std::string, std::vector<std::uint32_t>> art_, art_below_;
};

void replace_art(const SceneGraph& graph, RoleAssignment& roles) {
    std::optional<ArtReplacer> replacer;
    for (std::uint32_t index = 0; index < graph.nodes.size(); ++index) {
        const std::string& hull_of = roles.nodes[roles.nodes[index].owner].meaning.hull_of;
        const auto& meshes = graph.nodes[index].meshes;
        const auto is_used = [&](std::uint32_t mesh) {
            return roles.uses(index, mesh) && graph.meshes[mesh].count > 0;
        };
        if (hull_of.empty() || std::none_of(meshes.begin(), meshes.end(), is_used)) continue;
        if (!replacer) replacer.emplace(graph, roles);
        replacer->replace(index, hull_of);
    }
}

}  // namespace

RoleAssignment assign_roles(const SceneGraph& graph, const Transform& root, const ImportSettings& settings,
                            std::set<std::string>& matched) {
    RoleAssignment roles;
    for (const SourceMesh& mesh : graph.meshes) {
        apply_globs(mesh.material, settings, matched, roles.meshes.emplace_back(AssignedRole{meaning_of(mesh)}));
    }
    std::vector<std::uint32_t> depths;
    for (const SceneNode& node : graph.nodes) {
        const bool is_root = node.parent == SceneNode::kNoParent;
        kNesting.check(depths.emplace_back(is_root ? 1 : depths[node.parent] + 1));
        roles.to_world.push_back((is_root ? root : roles.to_world[node.parent]) * node.transform);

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
