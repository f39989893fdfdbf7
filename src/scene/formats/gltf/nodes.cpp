// The default scene of a glTF file: its nodes, instances, skins and extras.

#include <fmt/core.h>

#include <utility>

#include "scene/formats/formats.hpp"
#include "scene/formats/gltf/primitive.hpp"
#include "scene/limits.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace gltf {
namespace {

/// An array of exactly as many numbers as `otherwise`, which stands in if it is missing.
std::vector<double> numbers_at(const Json& object, const char* key, std::vector<double> otherwise) {
    const Json& array = member(object, key);
    if (array.is_null()) return otherwise;
    if (array.size() != otherwise.size()) refuse(fmt::format("a {} needs {} numbers", key, otherwise.size()));
    return array.get<std::vector<double>>();
}

Vec3 point_at(const double* v) { return {v[0], v[1], v[2]}; }

Transform from_trs(const double* translation, const double* rotation, const double* scale) {
    if (point_at(rotation) == Vec3{} && rotation[3] == 0) refuse("a rotation is all zeros");
    return Transform::translation(point_at(translation)) * Transform::quaternion(point_at(rotation), rotation[3]) *
           Transform::scaling(point_at(scale));
}

Transform transform_of(const Json& node) {
    if (!member(node, "matrix").is_null())
        return from_columns(numbers_at(node, "matrix", std::vector<double>(16)).data());
    return from_trs(numbers_at(node, "translation", {0, 0, 0}).data(),
                    numbers_at(node, "rotation", {0, 0, 0, 1}).data(), numbers_at(node, "scale", {1, 1, 1}).data());
}

void add_extras(const Json& owner, std::vector<Property>& properties) {
    const Json& extras = member(owner, "extras");
    if (!extras.is_object()) return;
    for (const auto& [key, value] : extras.get_ref<const Json::object_t&>()) {
        // Blender writes a switch as a number or as text, depending on its version and on the artist.
        if (value.is_structured() || value.is_null()) continue;
        const std::string written = value.is_string() ? value.get<std::string>() : value.dump();
        const std::string word = lower_case(trimmed(written));
        if (word == "false" || word == "no" || word == "off" || word == "none" || parse_number(word) == 0) continue;
        const bool is_switch = !value.is_string() || word == "true";
        properties.push_back({key, is_switch ? "" : word});
    }
}

class NodeReader {
public:
    explicit NodeReader(GltfFile& file)
        : file_(file), primitives_(file, graph_), nodes_(member(file.root(), "nodes")) {}

    SceneGraph run() {
        find_parents();
        const Json& root = file_.root();
        if (member(root, "scenes").empty()) {
            for (std::size_t index = 0; index < nodes_.size(); ++index) {
                if (parents_[index] == SceneNode::kNoParent) add_tree(index);
            }
        } else {
            const Json chosen = unsigned_at(root, "scene", 0);
            for (const Json& index : member(file_.item("scenes", chosen), "nodes")) {
                if (parents_[node_index(index)] != SceneNode::kNoParent) refuse("a root of the scene is also a child");
                add_tree(node_index(index));
            }
        }
        graph_.up = Axis::y;
        graph_.unit = 1;
        graph_.side_files = file_.side_files();
        return std::move(graph_);
    }

private:
    [[nodiscard]] std::size_t node_index(const Json& index) const {
        static_cast<void>(file_.item("nodes", index));
        return to_unsigned(index, "nodes");
    }

    /// With one parent each, the nodes below a root cannot form a cycle.
    void find_parents() {
        kInstances.check(nodes_.size());
        parents_.assign(nodes_.size(), SceneNode::kNoParent);
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            for (const Json& child : member(nodes_.at(index), "children")) {
                if (std::exchange(parents_[node_index(child)], index) != SceneNode::kNoParent) {
                    refuse(fmt::format("nodes[{}] has two parents, or is part of a cycle", node_index(child)));
                }
            }
        }
    }

    [[nodiscard]] Transform to_world(std::size_t index) const {
        Transform world;
        for (std::size_t depth = 1; index != SceneNode::kNoParent; index = parents_[index], ++depth) {
            kNesting.check(depth);
            world = transform_of(nodes_.at(index)) * world;
        }
        return world;
    }

    Pose pose_of(const Json& node, const Json& mesh) {
        Pose pose;
        for (const Json& weight : member(node.contains("weights") ? node : mesh, "weights"))
            pose.weights.push_back(weight);
        if (std::all_of(pose.weights.begin(), pose.weights.end(), [](double w) { return w == 0; }))
            pose.weights.clear();
        if (!node.contains("skin")) return pose;

        const Json& skin = file_.item("skins", member(node, "skin"));
        for (const Json& joint : member(skin, "joints")) pose.joints.push_back(to_world(node_index(joint)));
        if (skin.contains("inverseBindMatrices")) {
            const std::vector<double> binds = file_.numbers(member(skin, "inverseBindMatrices"), 16);
            if (binds.size() < 16 * pose.joints.size()) refuse("a skin has fewer matrices than joints");
            for (std::size_t i = 0; i < pose.joints.size(); ++i)
                pose.joints[i] = pose.joints[i] * from_columns(&binds[16 * i]);
        }
        return pose;
    }

    std::vector<std::uint32_t> meshes_of(const Json& mesh, const Pose& pose) {
        if (pose.is_rigid() && rigid_meshes_.contains(&mesh)) return rigid_meshes_[&mesh];
        std::vector<std::uint32_t> meshes;
        for (const Json& primitive : member(mesh, "primitives")) {
            kInstances.check(graph_.meshes.size());
            primitives_.add(primitive, pose);
            meshes.push_back(graph_.close_mesh());
            if (!primitive.contains("material")) continue;
            const Json& material = file_.item("materials", member(primitive, "material"));
            graph_.meshes.back().material = text_at(material, "name");
            add_extras(material, graph_.meshes.back().properties);
        }
        if (pose.is_rigid()) rigid_meshes_[&mesh] = meshes;
        return meshes;
    }

    std::vector<Transform> instances_of(const Json& node) {
        const Json& attributes = member(member(member(node, "extensions"), "EXT_mesh_gpu_instancing"), "attributes");
        if (attributes.empty()) return {};
        const std::size_t count = unsigned_at(file_.item("accessors", attributes.front()), "count");
        kInstances.check(instance_count_ += count);
        const auto column = [&](const char* name, std::vector<double> otherwise) {
            const std::size_t width = otherwise.size();
            const bool is_given = attributes.contains(name);
            std::vector<double> values =
                is_given ? file_.numbers(member(attributes, name), width) : std::move(otherwise);
            if (is_given && values.size() != count * width)
                refuse("the attributes of an instanced node differ in count");
            return
                [values = std::move(values), step = is_given ? width : 0](std::size_t i) { return &values[i * step]; };
        };
        const auto translation = column("TRANSLATION", {0, 0, 0}), rotation = column("ROTATION", {0, 0, 0, 1});
        const auto scale = column("SCALE", {1, 1, 1});
        std::vector<Transform> instances(count);
        for (std::size_t i = 0; i < count; ++i) instances[i] = from_trs(translation(i), rotation(i), scale(i));
        return instances;
    }

    void attach_mesh(const Json& source, std::size_t index, SceneNode& node) {
        const Json& mesh = file_.item("meshes", member(source, "mesh"));
        if (node.name.empty()) node.name = text_at(mesh, "name");
        add_extras(mesh, node.properties);
        Pose pose = pose_of(source, mesh);
        if (!pose.joints.empty()) pose.unweighted = to_world(index);
        node.meshes = meshes_of(mesh, pose);
        kPlacedMeshes.check(placed_meshes_ += node.meshes.size());
        node.instances = instances_of(source);
        node.is_skinned = !pose.joints.empty();
    }

    /// Parents come before their children. Recursing would need more stack than some threads have.
    void add_tree(std::size_t root) {
        std::vector<std::tuple<std::size_t, std::uint32_t, std::size_t>> stack{{root, SceneNode::kNoParent, 1}};
        while (!stack.empty()) {
            const auto [index, parent, depth] = stack.back();
            stack.pop_back();
            kNesting.check(depth);
            kInstances.check(graph_.nodes.size() + 1);
            const Json& source = nodes_.at(index);
            const auto own = static_cast<std::uint32_t>(graph_.nodes.size());
            SceneNode& node =
                graph_.nodes.emplace_back(SceneNode{text_at(source, "name"), parent, transform_of(source)});
            if (source.contains("mesh")) attach_mesh(source, index, node);
            add_extras(source, node.properties);
            const auto first_child = std::ssize(stack);
            for (const Json& child : member(source, "children")) stack.emplace_back(node_index(child), own, depth + 1);
            std::reverse(stack.begin() + first_child, stack.end());
        }
    }

    GltfFile& file_;
    SceneGraph graph_;
    PrimitiveReader primitives_;
    const Json& nodes_;
    std::vector<std::uint32_t> parents_;
    std::map<const Json*, std::vector<std::uint32_t>> rigid_meshes_;
    std::size_t instance_count_ = 0, placed_meshes_ = 0;
};

}  // namespace
}  // namespace gltf

SceneGraph read_gltf(std::string bytes, const std::filesystem::path& folder) {
    try {
        gltf::GltfFile file(std::move(bytes), folder);
        return gltf::NodeReader(file).run();
    } catch (const gltf::Json::exception& error) {
        const std::string_view cause = error.what();
        refuse(fmt::format("a value in the JSON has the wrong type ({})", cause.substr(cause.find(' ') + 1)));
    }
}

}  // namespace navbake::scene
