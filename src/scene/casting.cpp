#include "scene/casting.hpp"

#include <map>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

bool fits_any(std::string_view name, std::span<const std::string> globs, std::set<std::string>& matched) {
    bool any = false;
    for (const std::string& glob : globs) {
        if (name.empty() || !matches_glob(glob, name)) continue;
        matched.insert(glob);
        any = true;
    }
    return any;
}

Meaning meaning_with_stand_ins(const Node& node, const ImportSettings& settings, std::set<std::string>& matched) {
    Meaning meaning = meaning_of(node);
    for (const GlobRule& rule : settings.stand_ins) {
        const auto fits = [&](const std::string& name) { return fits_any(name, rule.patterns, matched); };
        if (fits(node.name) || std::ranges::any_of(node.aliases, fits)) meaning = meaning_of(Node{.name = rule.name});
    }
    return meaning;
}

void apply_globs(std::string_view name, const ImportSettings& settings, std::set<std::string>& matched, Part& part) {
    const auto fits = [&](std::span<const std::string> globs) { return fits_any(name, globs, matched); };
    if (fits(settings.ignore)) part.is_skipped = true;
    if (fits(settings.collision) || settings.collision.empty()) part.is_chosen = true;
    for (const GlobRule& rule : settings.areas) {
        if (fits(rule.patterns)) part.meaning.area = lower_case(rule.name);
    }
}

void inherit(const Part& parent, Part& child) {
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
class Replacer {
public:
    Replacer(const Model& model, Cast& cast) : model_(model), cast_(cast), mesh_bounds_(model.meshes.size()) {
        for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
            const Node& node = model.nodes[index];
            if (cast.nodes[index].meaning.role != Role::art || node.meshes.empty()) continue;
            art_[plain_name(node.name)].push_back(index);
            // Some exporters hang the mesh below the node that has the name.
            if (node.parent != Node::kNoParent && model.nodes[node.parent].meshes.empty()) {
                const std::string name = plain_name(model.nodes[node.parent].name);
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
                    Part& part = cast_.nodes[art];
                    part.is_skipped = part.is_skipped || found->second.size() == 1 || reach.touches(bounds(art));
                }
                return;
            }
        }
    }

private:
    Box bounds(std::uint32_t node) {
        Box local;
        for (const std::uint32_t index : model_.nodes[node].meshes) {
            const Mesh& mesh = model_.meshes[index];
            if (mesh_bounds_[index].empty()) {
                for (const Face& face : std::span(model_.faces).subspan(mesh.first, mesh.count)) {
                    for (const std::uint32_t corner : face) mesh_bounds_[index].add(model_.vertices[corner]);
                }
            }
            local.add(mesh_bounds_[index]);
        }
        return local.empty() ? local : cast_.to_world[node](local);
    }

    const Model& model_;
    Cast& cast_;
    std::vector<Box> mesh_bounds_;
    std::map<std::string, std::vector<std::uint32_t>> art_, art_below_;
};

void replace_art(const Model& model, Cast& cast) {
    std::optional<Replacer> replacer;
    for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
        const std::string& hull_of = cast.nodes[cast.nodes[index].owner].meaning.hull_of;
        const auto& meshes = model.nodes[index].meshes;
        const auto is_used = [&](std::uint32_t mesh) { return cast.uses(index, mesh) && model.meshes[mesh].count > 0; };
        if (hull_of.empty() || std::none_of(meshes.begin(), meshes.end(), is_used)) continue;
        if (!replacer) replacer.emplace(model, cast);
        replacer->replace(index, hull_of);
    }
}

}  // namespace

Cast cast_parts(const Model& model, const Transform& root, const ImportSettings& settings,
                std::set<std::string>& matched) {
    Cast cast;
    for (const Mesh& mesh : model.meshes) {
        apply_globs(mesh.material, settings, matched, cast.meshes.emplace_back(Part{meaning_of(mesh)}));
    }
    std::vector<std::uint32_t> depths;
    for (const Node& node : model.nodes) {
        const bool is_root = node.parent == Node::kNoParent;
        kNesting.check(depths.emplace_back(is_root ? 1 : depths[node.parent] + 1));
        cast.to_world.push_back((is_root ? root : cast.to_world[node.parent]) * node.transform);

        Part part{meaning_with_stand_ins(node, settings, matched), static_cast<std::uint32_t>(cast.nodes.size())};
        apply_globs(node.name, settings, matched, part);
        for (const std::string& alias : node.aliases) apply_globs(alias, settings, matched, part);
        if (!is_root) inherit(cast.nodes[node.parent], part);
        cast.nodes.push_back(std::move(part));
    }
    replace_art(model, cast);
    return cast;
}

}  // namespace navbake::scene
