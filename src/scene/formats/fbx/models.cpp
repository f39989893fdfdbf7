// The hierarchy of an FBX file: its models, with their geometry, materials and skins.

#include "scene/formats/fbx/geometry.hpp"
#include "scene/formats/fbx/pose.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/materials.hpp"
#include "scene/formats/skin.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace fbx {
namespace {

class ModelReader {
public:
    SceneGraph run(const Objects& objects) {
        add_models(objects.roots());
        if (worlds_.size() != objects.model_count()) refuse("a model is its own ancestor");
        // A skin needs the places of its joints, so geometry comes second.
        for (std::uint32_t node = 0; node < models_.size(); ++node) attach_geometry(node);
        graph_.has_global_transforms = true;
        return std::move(graph_);
    }

private:
    void add_models(const std::vector<const Object*>& roots) {
        struct Pending {
            const Object* model = nullptr;
            std::uint32_t parent = SceneNode::kNoParent;
            std::size_t depth = 1;
        };
        std::vector<Pending> stack;
        std::vector<Pose> poses;
        const auto push = [&](const std::vector<const Object*>& models, std::uint32_t parent, std::size_t depth) {
            kInstances.check(models_.size() + stack.size() + models.size());
            for (auto model = models.rbegin(); model != models.rend(); ++model)
                stack.push_back({*model, parent, depth});
        };
        push(roots, SceneNode::kNoParent, 1);
        while (!stack.empty()) {
            const auto [model, parent, depth] = stack.back();
            stack.pop_back();
            kNesting.check(depth);
            const Pose pose = pose_of(model->properties, parent == SceneNode::kNoParent ? Pose{} : poses[parent]);
            poses.push_back(pose);
            models_.push_back(model);
            worlds_.try_emplace(model, pose.world);
            graph_.nodes.push_back({model->name(), parent, pose.world});
            push(model->connected("Model"), static_cast<std::uint32_t>(models_.size() - 1), depth + 1);
        }
    }

    [[nodiscard]] Skin skin_of(const Object& geometry, const Transform& geometric, const Transform& world) const {
        Skin skin{.unweighted = world * geometric};
        for (const Object* deformer : geometry.connected("Deformer", "Skin")) {
            for (const Object* cluster : deformer->connected("Deformer", "Cluster")) {
                const std::vector<const Object*> bones = cluster->connected("Model");
                // From the mesh's model to the bone, when they were bound.
                const std::vector<double> bind = (*cluster->record)["Transform"].numbers();
                const std::vector<double> vertices = (*cluster->record)["Indexes"].numbers();
                const std::vector<double> weights = (*cluster->record)["Weights"].numbers();
                if (bones.empty() || vertices.empty()) continue;
                if (bind.size() != 16 || weights.size() != vertices.size()) refuse("a skin does not fit its mesh");
                for (std::size_t i = 0; i < vertices.size(); ++i) {
                    skin.influences.push_back({.vertex = vertex_index(vertices[i], graph_.vertices.size()),
                                               .joint = skin.joints.size(),
                                               .weight = weights[i]});
                }
                skin.joints.push_back(worlds_.at(bones.front()) * from_columns(bind.data()) * geometric);
            }
        }
        return skin;
    }

    void attach_geometry(std::uint32_t index) {
        const Object& model = *models_[index];
        SceneNode& node = graph_.nodes[index];
        const std::vector<const Object*> geometries = model.connected("Geometry");
        if (geometries.empty()) return;
        const std::vector<const Object*> materials = model.connected("Material");
        const Transform geometric = geometric_transform(model.properties);
        node.instances = {geometric};
        node.is_skinned = std::ranges::any_of(
            geometries, [](const Object* geometry) { return !geometry->connected("Deformer", "Skin").empty(); });

        for (const Object* geometry : geometries) {
            std::vector<MaterialSlot> slots;
            if (node.is_skinned) {
                const std::size_t first_vertex = graph_.vertices.size(), first_face = graph_.faces.size();
                slots = add_geometry(*geometry, graph_);
                apply_skin(skin_of(*geometry, geometric, node.transform), first_vertex, first_face, graph_);
            } else {
                if (!rigid_.contains(geometry)) rigid_[geometry] = add_geometry(*geometry, graph_);
                slots = rigid_[geometry];
            }
            for (const auto& [slot, faces] : slots) {
                const bool has_material = slot >= 0 && slot < static_cast<double>(materials.size());
                binder_.attach(index, faces, has_material ? materials[static_cast<std::size_t>(slot)]->name() : "");
            }
        }
    }

    SceneGraph graph_;
    MaterialBinder binder_{graph_};
    /// The model of each node.
    std::vector<const Object*> models_;
    std::map<const Object*, Transform> worlds_;
    std::map<const Object*, std::vector<MaterialSlot>> rigid_;
};

}  // namespace
}  // namespace fbx

SceneGraph read_fbx(std::string bytes) {
    const bool is_binary = fbx::is_binary(bytes);
    if (!is_binary) bytes = decode_text(std::move(bytes));
    const fbx::Record root = is_binary ? fbx::parse_binary(bytes) : fbx::parse_text(bytes);
    SceneGraph graph = fbx::ModelReader().run(fbx::Objects(root));

    const fbx::Properties settings{&root["GlobalSettings"]["Properties70"]};
    const double up = settings.number("UpAxis", 1);
    graph.up = up == 0 ? Axis::x : up == 2 ? Axis::z : Axis::y;
    constexpr double kCentimetresInMetre = 100;
    graph.unit = settings.number("UnitScaleFactor", 1) / kCentimetresInMetre;
    if (settings.number("UpAxisSign", 1) < 0) graph.root = Transform::scaling(from_y_up(Vec3{1, -1, -1}, *graph.up));
    return graph;
}

}  // namespace navbake::scene
