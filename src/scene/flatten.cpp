#include "scene/stages.hpp"

#include <fmt/core.h>

#include <map>

#include "scene/area_types.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/solids.hpp"

namespace navbake::scene {
namespace {

class Flattener {
public:
    Flattener(const SceneGraph& graph, const RoleAssignment& roles, Axis up, Warnings& warnings)
        : graph_(graph), roles_(roles), warnings_(warnings), has_children_(graph.nodes.size()), scene_{.up = up} {
        for (const SceneNode& node : graph.nodes) {
            if (node.parent != SceneNode::kNoParent) has_children_[node.parent] = true;
        }
    }

    Scene run() {
        reserve();
        name_areas();
        for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
            if (roles_.nodes[node].is_skipped || role(node) == Role::ignored) continue;
            const std::vector<Transform> placements = roles_.placements(graph_, node);
            const std::vector<bool>& is_replaced = roles_.nodes[node].is_replaced;
            for (instance_ = 0; instance_ < placements.size(); ++instance_) {
                if (is_replaced.empty() || !is_replaced[instance_]) place(node, placements[instance_]);
            }
        }
        for (const auto& [owner, triangles] : open_volumes_) add_open_volume(owner.first, triangles);
        pair_link_ends();
        return std::move(scene_);
    }

private:
    struct LinkEnd {
        Box meshes;
        std::optional<Vec3> position;
    };

    [[nodiscard]] Role role(std::uint32_t node) const { return roles_.nodes[node].meaning.role; }
    [[nodiscard]] const std::string& name(std::uint32_t node) const { return graph_.nodes[node].name; }

    void warn(std::uint32_t node, std::string_view problem, std::optional<Vec3> position) {
        warnings_.push_back({fmt::format("{} {}", excerpt(name(node)), problem), position});
    }

    /// Counts before anything is placed, because a small file can hold a huge scene.
    void reserve() {
        std::uint64_t triangles = 0, instances = 0;
        for (std::uint32_t index = 0; index < graph_.nodes.size(); ++index) {
            const SceneNode& node = graph_.nodes[index];
            const std::uint64_t copies = std::max<std::size_t>(node.instances.size(), 1);
            kInstances.check(instances += copies);
            for (const std::uint32_t mesh : node.meshes) {
                if (!roles_.uses(index, mesh)) continue;
                if (const std::string& unread = graph_.meshes[mesh].unread; !unread.empty()) {
                    if (node.name.empty()) throw Error(Exit::bad_input, unread);
                    throw Error(Exit::bad_input,
                                fmt::format("{}: {}, or --ignore the node", excerpt(node.name), unread));
                }
                triangles += copies * graph_.meshes[mesh].count;
            }
        }
        kTriangles.check(triangles);
        scene_.triangles.reserve(triangles);
        scene_.triangle_areas.reserve(triangles);
    }

    [[nodiscard]] std::string type_of(const Meaning& meaning) const {
        return std::string(folds_types_ && meaning.role == Role::area ? family_of(meaning.area) : meaning.area);
    }

    [[nodiscard]] std::set<std::string> types_in_use() const {
        std::set<std::string> types{scene_.areas.front()};
        for (const auto* list : {&roles_.nodes, &roles_.meshes}) {
            for (const AssignedRole& assigned : *list) {
                if (!assigned.is_skipped && assigned.meaning.role != Role::ignored)
                    types.insert(type_of(assigned.meaning));
            }
        }
        types.erase("");
        return types;
    }

    void name_areas() {
        folds_types_ = types_in_use().size() > kAreaTypes.most;
        const std::set<std::string> types = types_in_use();
        add_area_types(scene_, {types.begin(), types.end()});
    }

    [[nodiscard]] AreaId area_of(std::uint32_t node) const {
        return area_id(scene_, type_of(roles_.nodes[node].meaning));
    }

    [[nodiscard]] std::string volume_name_of(std::uint32_t node) const {
        const AssignedRole& assigned = roles_.nodes[node];
        const bool is_folded = type_of(assigned.meaning) != assigned.meaning.area;
        return is_folded ? assigned.meaning.area : volume_name(meaningful_name(graph_.nodes[assigned.owner]));
    }

    [[nodiscard]] Vec3 checked(std::uint32_t node, Vec3 p) const {
        if (std::abs(p.x) <= kFarthest && std::abs(p.y) <= kFarthest && std::abs(p.z) <= kFarthest) return p;
        refuse_point(node, p);
    }

    [[noreturn]] void refuse_point(std::uint32_t node, Vec3 p) const {
        const std::string who = name(node).empty() ? "a mesh" : excerpt(name(node));
        if (!is_finite(p)) refuse(who + " has a coordinate or a transform that is NaN or infinite", "mend the mesh");
        refuse(fmt::format("{} has a vertex at {:g},{:g},{:g}, more than {:g} m out", who, p.x, p.y, p.z, kFarthest),
               "delete the vertex, or check --scale");
    }

    void add_triangles(std::uint32_t node, const SourceMesh& mesh, const Transform& world,
                       std::vector<Triangle>& out) const {
        const int second = world.mirrors() ? 2 : 1;
        const auto corner = [&](std::uint32_t index) { return checked(node, world(graph_.vertices[index])); };
        for (const IndexedTriangle& face : std::span(graph_.faces).subspan(mesh.first, mesh.count)) {
            out.push_back({corner(face[0]), corner(face[second]), corner(face[3 - second])});
        }
    }

    void place(std::uint32_t node, const Transform& world) {
        // A scale of zero hides a mesh.
        const bool is_hidden = world.x == Vec3{} && world.y == Vec3{} && world.z == Vec3{};
        if (role(node) == Role::art || role(node) == Role::hull) {
            if (!is_hidden) add_obstacle(node, world);
            return;
        }
        std::vector<Triangle> triangles;
        for (const std::uint32_t mesh : graph_.nodes[node].meshes) {
            if (roles_.uses(node, mesh) && !is_hidden) add_triangles(node, graph_.meshes[mesh], world, triangles);
        }
        std::optional<Vec3> position = graph_.nodes[node].position;
        if (position) position = checked(node, world(*position));

        if (role(node) == Role::convex_hull) {
            add_convex_hull(node, triangles);
        } else if (!is_volume(role(node))) {
            add_marker(node, bounds_of(triangles), position);
        } else if (!triangles.empty()) {
            add_volume(node, triangles);
        } else if (!has_children_[node] && roles_.nodes[node].owner == node && !is_hidden) {
            warn(node, "has no faces, so it does nothing; give it a closed mesh", position);
        }
    }

    /// Makes an object of the triangles that were added since the last one.
    void close_object(std::uint32_t node) {
        const auto first = scene_.objects.empty() ? 0 : scene_.objects.back().first + scene_.objects.back().count;
        const auto count = static_cast<std::uint32_t>(scene_.triangles.size() - first);
        if (count > 0) scene_.objects.push_back({name(node), first, count, is_hull(role(node))});
    }

    void add_obstacle(std::uint32_t node, const Transform& world) {
        for (const std::uint32_t mesh : graph_.nodes[node].meshes) {
            if (!roles_.uses(node, mesh)) continue;
            add_triangles(node, graph_.meshes[mesh], world, scene_.triangles);
            const std::string& area = roles_.meshes[mesh].meaning.area;
            scene_.triangle_areas.resize(scene_.triangles.size(), area.empty() ? area_of(node) : area_id(scene_, area));
        }
        close_object(node);
    }

    void add_obstacle(std::uint32_t node, std::span<const Triangle> triangles, AreaId area) {
        scene_.triangles.insert(scene_.triangles.end(), triangles.begin(), triangles.end());
        scene_.triangle_areas.resize(scene_.triangles.size(), area);
        close_object(node);
    }

    void add_convex_hull(std::uint32_t node, std::span<const Triangle> triangles) {
        if (triangles.empty()) return;
        const ConvexPieces pieces = convex_pieces(triangles);
        if (pieces.concavity) {
            warn(node, "is concave, and is filled in as an engine would; split it, or name it NAME-colonly",
                 pieces.concavity);
        }
        const std::string& area = roles_.meshes[graph_.nodes[node].meshes.front()].meaning.area;
        add_obstacle(node, pieces.triangles, area.empty() ? area_of(node) : area_id(scene_, area));
    }

    void add_solid(std::uint32_t node, std::vector<Triangle> solid) {
        const std::string& title = name(roles_.nodes[node].owner);
        if (role(node) == Role::cutter)
            scene_.cutters.push_back({title, std::move(solid)});
        else if (role(node) == Role::blocked)
            scene_.blocked_volumes.push_back({title, std::move(solid)});
        else
            scene_.area_volumes.push_back({volume_name_of(node), std::move(solid), area_of(node)});
    }

    void add_volume(std::uint32_t node, const std::vector<Triangle>& triangles) {
        if (auto solid = as_solid(triangles)) return add_solid(node, std::move(*solid));
        // The children of one volume may only close it together.
        std::ranges::copy(triangles, std::back_inserter(open_volumes_[{roles_.nodes[node].owner, instance_}]));
    }

    /// Errs towards keeping agents out: an open cutter cuts nothing, and an open blocker is closed.
    void add_open_volume(std::uint32_t node, const std::vector<Triangle>& triangles) {
        if (auto solid = as_solid(triangles)) return add_solid(node, std::move(*solid));
        const bool stands = is_upright(triangles, scene_.up);
        if (role(node) == Role::area) {
            return stands ? add_solid(node, thickened(triangles)) : add_obstacle(node, triangles, area_of(node));
        }

        const Vec3 gap = find_open_edge(triangles).value_or(triangles.front()[0]);
        constexpr std::string_view kMend = "fill its holes and make all its faces look outwards";
        if (role(node) == Role::cutter) {
            return warn(node, fmt::format("is a cutter that is not closed, so it cuts nothing; {}", kMend), gap);
        }
        std::vector<Triangle> hull = convex_hull(triangles);
        if (hull.empty() && stands) return add_solid(node, thickened(triangles));
        warn(node, fmt::format("is not closed, so its convex hull is blocked; {}", kMend), gap);
        if (hull.empty()) return add_obstacle(node, triangles, 0);
        add_solid(node, std::move(hull));
    }

    void add_marker(std::uint32_t node, const Box& meshes, std::optional<Vec3> position) {
        if (is_link_end(role(node))) {
            LinkEnd& end = link_ends_[{roles_.nodes[node].owner, instance_}];
            end.meshes.add(meshes);
            if (!end.position) end.position = position;
        } else if (!meshes.empty()) {
            scene_.seeds.push_back(meshes.centre());
        } else if (!has_children_[node]) {
            if (position) return scene_.seeds.push_back(*position);
            warn(node, "has no position; give it a vertex", std::nullopt);
        }
    }

    /// Ends that share a name pair up in the order of the file.
    void pair_link_ends() {
        using End = std::pair<std::uint32_t, Vec3>;
        std::map<std::string, std::array<std::vector<End>, 2>> by_name;
        for (const auto& [owner, end] : link_ends_) {
            const std::uint32_t node = owner.first;
            if (const std::optional<Vec3> at = end.meshes.empty() ? end.position : end.meshes.centre()) {
                by_name[roles_.nodes[node].meaning.link][role(node) == Role::link_to ? 1 : 0].emplace_back(node, *at);
            } else if (!has_children_[node]) {
                warn(node, "has no position; give it a vertex", std::nullopt);
            }
        }
        for (const auto& [link, ends] : by_name) {
            const std::size_t pairs = std::min(ends[0].size(), ends[1].size());
            for (std::size_t i = 0; i < pairs; ++i) {
                const auto [from, start] = ends[0][i];
                const auto [to, finish] = ends[1][i];
                const bool one_way = roles_.nodes[from].meaning.one_way || roles_.nodes[to].meaning.one_way;
                scene_.links.push_back({link, start, finish, !one_way, area_of(area_of(from) != 0 ? from : to)});
            }
            for (const std::vector<End>& side : ends) {
                for (const auto& [node, at] : std::span(side).subspan(pairs)) {
                    warn(node, "has no other end; name a pair nav_link_NAME_from and nav_link_NAME_to", at);
                }
            }
        }
    }

    const SceneGraph& graph_;
    const RoleAssignment& roles_;
    Warnings& warnings_;
    std::vector<bool> has_children_;
    Scene scene_;
    /// There are too many types, so numbered ones name volumes instead.
    bool folds_types_ = false;
    /// Which instance of its node is being placed.
    std::size_t instance_ = 0;
    /// The node that named the role, and the instance.
    using Owner = std::pair<std::uint32_t, std::size_t>;
    std::map<Owner, std::vector<Triangle>> open_volumes_;
    std::map<Owner, LinkEnd> link_ends_;
};

}  // namespace

Scene flatten(const SceneGraph& graph, const RoleAssignment& roles, Axis up, Warnings& warnings) {
    return Flattener(graph, roles, up, warnings).run();
}

}  // namespace navbake::scene
