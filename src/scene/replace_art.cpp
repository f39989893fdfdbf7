// A `UCX_` hull stands for the art that it is named after. Copies of that art elsewhere have no hull, and stay
// obstacles.

#include <algorithm>
#include <map>

#include "geometry/tolerances.hpp"
#include "scene/stages.hpp"

namespace navbake::scene {
namespace {

/// Whether the boxes share half of the smaller one along each axis. The next module of a wall only touches.
bool mostly_overlap(const Box& a, const Box& b) {
    const Vec3 spare = min(a.hi, b.hi) - max(a.lo, b.lo) - min(a.size(), b.size()) / 2;
    return std::min({spare.x, spare.y, spare.z}) >= -tolerance::kNegligible;
}

/// The bounds of hulls, sorted along X.
class HullBounds {
public:
    explicit HullBounds(std::vector<Box> boxes) : boxes_(std::move(boxes)) {
        std::ranges::sort(boxes_, {}, [](const Box& box) { return box.lo.x; });
        for (const Box& box : boxes_) reach_.push_back(reach_.empty() ? box.hi.x : std::max(reach_.back(), box.hi.x));
    }

    [[nodiscard]] bool cover(const Box& art) const {
        const auto first = std::ranges::lower_bound(reach_, art.lo.x - tolerance::kNegligible) - reach_.begin();
        for (const Box& hull : std::span(boxes_).subspan(first)) {
            if (hull.lo.x > art.hi.x + tolerance::kNegligible) break;
            if (mostly_overlap(hull, art)) return true;
        }
        return false;
    }

private:
    std::vector<Box> boxes_;
    /// The largest X of the boxes up to each.
    std::vector<double> reach_;
};

class ArtReplacer {
public:
    ArtReplacer(const SceneGraph& graph, RoleAssignment& roles)
        : graph_(graph), roles_(roles), mesh_bounds_(graph.meshes.size()) {
        for (std::uint32_t index = 0; index < graph.nodes.size(); ++index) {
            const SceneNode& node = graph.nodes[index];
            if (roles.nodes[index].meaning.role != Role::art || node.meshes.empty()) continue;
            named_[plain_name(node.name)].art.push_back(index);
            for (const std::string& alias : node.aliases) also_named_[plain_name(alias)].art.push_back(index);
            // Some exporters hang the mesh below the node that has the name.
            if (node.parent != SceneNode::kNoParent && graph.nodes[node.parent].meshes.empty()) {
                const std::string name = plain_name(graph.nodes[node.parent].name);
                if (name != plain_name(node.name)) also_named_[name].art.push_back(index);
            }
        }
    }

    void add_hull(std::uint32_t hull, std::string_view hull_of) {
        for (const std::string& name : replaced_names(hull_of)) {
            for (auto* groups : {&named_, &also_named_}) {
                const auto found = groups->find(name);
                if (found == groups->end()) continue;
                std::ranges::copy_if(bounds(hull), std::back_inserter(found->second.hulls),
                                     [](const Box& box) { return is_finite(box.lo) && is_finite(box.hi); });
                return;
            }
        }
    }

    void replace() {
        for (const auto* groups : {&named_, &also_named_}) {
            for (const auto& [name, group] : *groups) {
                if (!group.hulls.empty()) replace(group);
            }
        }
    }

private:
    /// The art with one name, and the hulls that are named after it.
    struct Group {
        std::vector<std::uint32_t> art;
        std::vector<Box> hulls;
    };

    void replace(const Group& group) {
        const HullBounds hulls(group.hulls);
        for (const std::uint32_t art : group.art) {
            AssignedRole& assigned = roles_.nodes[art];
            const std::vector<Box> boxes = bounds(art);
            assigned.is_replaced.resize(boxes.size());
            const bool is_only_copy = group.art.size() == 1 && boxes.size() == 1;
            for (std::size_t i = 0; i < boxes.size(); ++i) {
                if (is_only_copy || hulls.cover(boxes[i])) assigned.is_replaced[i] = true;
            }
            if (std::ranges::count(assigned.is_replaced, false) == 0) assigned.is_skipped = true;
        }
    }

    /// Of each instance.
    std::vector<Box> bounds(std::uint32_t node) {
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
        std::vector<Box> boxes;
        for (const Transform& placement : roles_.placements(graph_, node)) {
            boxes.push_back(local.empty() ? local : placement(local));
        }
        return boxes;
    }

    const SceneGraph& graph_;
    RoleAssignment& roles_;
    std::vector<Box> mesh_bounds_;
    std::map<std::string, Group> named_, also_named_;
};

}  // namespace

void replace_art(const SceneGraph& graph, RoleAssignment& roles) {
    std::optional<ArtReplacer> replacer;
    for (std::uint32_t index = 0; index < graph.nodes.size(); ++index) {
        const std::string& hull_of = roles.nodes[roles.nodes[index].owner].meaning.hull_of;
        const auto is_used = [&](std::uint32_t mesh) {
            return roles.uses(index, mesh) && graph.meshes[mesh].count > 0;
        };
        if (hull_of.empty() || std::ranges::none_of(graph.nodes[index].meshes, is_used)) continue;
        if (!replacer) replacer.emplace(graph, roles);
        replacer->add_hull(index, hull_of);
    }
    if (replacer) replacer->replace();
}

}  // namespace navbake::scene
