// The visual scene of a Collada file: its nodes, and what they instantiate.

#include <algorithm>

#include "scene/formats/collada/controllers.hpp"
#include "scene/formats/collada/geometry.hpp"
#include "scene/formats/collada/transforms.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/materials.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace collada {
namespace {

class SceneWalker {
public:
    explicit SceneWalker(Documents& documents) : documents_(documents) {}

    SceneGraph run() {
        const Element root = documents_.root();
        const Element chosen = root.child("scene").child("instance_visual_scene");
        add_nodes(chosen.empty() ? root.child("library_visual_scenes").child("visual_scene")
                                 : documents_.get(chosen, attribute(chosen, "url"), "visual_scene"));
        // A skin needs the places of its joints, so geometry comes second.
        for (std::uint32_t node = 0; node < elements_.size(); ++node) attach_instances(node);

        const Frame frame = frame_of(root);
        graph_.unit = frame.unit;
        graph_.up = frame.up;
        graph_.turns_to_y_up = true;
        graph_.has_global_transforms = true;
        graph_.side_files = documents_.side_files();
        return std::move(graph_);
    }

private:
    /// Runs `read`. What it refuses only stops the import if `node` is in use.
    template <class Read>
    void read_for(std::uint32_t node, const Read& read) {
        try {
            read();
        } catch (const Error& error) {
            if (error.code() != Exit::bad_input) throw;
            binder_.attach(node, {.unread = error.what()}, {});
        }
    }

    void add_nodes(Element scene) {
        std::vector<std::tuple<Element, std::uint32_t, std::size_t>> stack{{scene, SceneNode::kNoParent, 0}};
        while (!stack.empty()) {
            const auto [element, parent, depth] = stack.back();
            stack.pop_back();
            kNesting.check(depth);
            const auto own = static_cast<std::uint32_t>(graph_.nodes.size());
            add_node(element, parent);

            const auto first_child = std::ssize(stack);
            const std::size_t below = depth + 1;
            for (const Element child : element.children("node")) stack.emplace_back(child, own, below);
            for (const Element instance : element.children("instance_node")) {
                read_for(own, [&] { stack.emplace_back(instantiated(instance), own, below); });
            }
            std::reverse(stack.begin() + first_child, stack.end());
            kInstances.check(graph_.nodes.size() + stack.size());
        }
    }

    Element instantiated(Element instance) {
        const std::string_view url = attribute(instance, "url");
        // Maya refers to another file by its whole scene.
        const Element node = documents_.find(instance, url, "node");
        const Element scene = node.empty() ? documents_.find(instance, url, "visual_scene") : node;
        return scene.empty() ? documents_.get(instance, url, "node") : scene;
    }

    void add_node(Element element, std::uint32_t parent) {
        Transform local;
        for (const Element step : element.children()) local = local * transform_in(step);
        const Transform above = parent == SceneNode::kNoParent ? Transform{} : graph_.nodes[parent].transform;
        const auto index = static_cast<std::uint32_t>(graph_.nodes.size());
        // The name of a scene says nothing about what is in it.
        const bool is_node = std::string_view(element.name()) == "node";
        graph_.nodes.push_back({is_node ? name_of(element) : "", parent, above * documents_.converted(element, local)});
        elements_.push_back(element);
        for (const char* key : {"sid", "id"}) {
            if (const std::string_view name = attribute(element, key); !name.empty()) named_[name].push_back(index);
        }
    }

    /// Copies of a rig share the names of their joints. The right one is below the instance's `<skeleton>`, and of
    /// those, the one whose ancestors join the skinned node's first.
    std::optional<Transform> find_joint(std::string_view name, Element instance, std::uint32_t skinned) {
        const auto found = named_.find(name);
        if (found == named_.end()) return std::nullopt;
        std::vector<Element> skeletons;
        for (const Element skeleton : instance.children("skeleton")) {
            skeletons.push_back(documents_.find(instance, trimmed(skeleton.text().get()), "node"));
        }
        const auto rank = [&](std::uint32_t joint) {
            bool is_in_skeleton = false;
            for (auto node = joint; node != SceneNode::kNoParent; node = graph_.nodes[node].parent) {
                is_in_skeleton = is_in_skeleton || std::ranges::count(skeletons, elements_[node]) > 0;
            }
            for (auto other = skinned; joint != other;) {
                std::uint32_t& later = joint > other ? joint : other;
                later = graph_.nodes[later].parent;
            }
            return std::pair{is_in_skeleton, joint};
        };
        return graph_.nodes[std::ranges::max(found->second, {}, rank)].transform;
    }

    std::string material_of(Element instance, std::string_view symbol) {
        const Element bindings = instance.child("bind_material").child("technique_common");
        for (const Element binding : bindings.children("instance_material")) {
            if (attribute(binding, "symbol") != symbol) continue;
            const std::string_view target = attribute(binding, "target");
            const std::string_view id = target.substr(target.find('#') + 1);
            try {
                return name_of(documents_.get(binding, target, "material"));
            } catch (const Error&) {
                // Only the name is needed, so a library of materials may be missing.
                return std::string(id);
            }
        }
        return {};
    }

    std::vector<SourceMesh> rigid_faces(Element instance) {
        const Element geometry = documents_.get(instance, attribute(instance, "url"), "geometry");
        if (!rigid_.contains(geometry)) {
            rigid_.emplace(geometry, add_geometry(geometry, positions_of(documents_, geometry), graph_));
        }
        return rigid_[geometry];
    }

    std::vector<SourceMesh> deformed_faces(Element instance, std::uint32_t node) {
        const Element controller = documents_.get(instance, attribute(instance, "url"), "controller");
        const std::size_t first_vertex = graph_.vertices.size(), first_face = graph_.faces.size();
        const auto [geometry, positions] = morphed_geometry(documents_, controller);
        std::vector<SourceMesh> faces = add_geometry(geometry, positions, graph_);
        Skin skin{.unweighted = graph_.nodes[node].transform};
        if (const Element element = controller.child("skin"); !element.empty()) {
            skin =
                read_skin(documents_, element, [&](std::string_view name) { return find_joint(name, instance, node); });
        }
        apply_skin(skin, first_vertex, first_face, graph_);
        return faces;
    }

    /// A copy of rigid geometry in the file's space, for a node that also has a controller.
    std::vector<SourceMesh> placed_faces(Element instance, std::uint32_t node) {
        const Element geometry = documents_.get(instance, attribute(instance, "url"), "geometry");
        const std::size_t first_vertex = graph_.vertices.size(), first_face = graph_.faces.size();
        std::vector<SourceMesh> faces = add_geometry(geometry, positions_of(documents_, geometry), graph_);
        apply_skin({.unweighted = graph_.nodes[node].transform}, first_vertex, first_face, graph_);
        return faces;
    }

    void attach_instances(std::uint32_t node) {
        const bool is_skinned = !elements_[node].child("instance_controller").empty();
        graph_.nodes[node].is_skinned = is_skinned;
        for (const Element instance : elements_[node].children()) {
            const std::string_view kind = instance.name();
            if (kind != "instance_geometry" && kind != "instance_controller") continue;
            read_for(node, [&] {
                const std::vector<SourceMesh> runs = kind == "instance_controller" ? deformed_faces(instance, node)
                                                     : is_skinned                  ? placed_faces(instance, node)
                                                                                   : rigid_faces(instance);
                for (const SourceMesh& run : runs) binder_.attach(node, run, material_of(instance, run.material));
            });
        }
    }

    Documents& documents_;
    SceneGraph graph_;
    MaterialBinder binder_{graph_};
    /// The element of each node. One that is instantiated several times has several nodes.
    std::vector<Element> elements_;
    /// The nodes with each `sid` and `id`.
    std::map<std::string_view, std::vector<std::uint32_t>> named_;
    std::map<Element, std::vector<SourceMesh>> rigid_;
};

}  // namespace
}  // namespace collada

SceneGraph read_collada(std::string bytes, const std::filesystem::path& path) {
    collada::Documents documents(std::move(bytes), path);
    return collada::SceneWalker(documents).run();
}

}  // namespace navbake::scene
