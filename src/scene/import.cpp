#include "scene/import.hpp"

#include "scene/formats/formats.hpp"
#include "support/files.hpp"

namespace navbake::scene {

Imported import_files(std::span<const std::filesystem::path> inputs, const ImportSettings& settings) {
    Imported result;
    Scene& scene = result.scene;
    for (const auto& path : inputs) {
        result.files.push_back(path);
        const std::string extension = extension_of(path);
        std::string bytes = read_file(path);
        if (extension == ".3dmap") {
            scene.voxel_map = read_voxel_map(std::move(bytes));
            scene.voxel_map->voxel_size = settings.scale.value_or(1);
            continue;
        }
        const Model model = extension == ".fbx"   ? read_fbx(std::move(bytes))
                            : extension == ".dae" ? read_collada(std::move(bytes), false)
                            : extension == ".obj" ? read_obj(std::move(bytes))
                                                  : read_other(std::move(bytes), extension);
        scene.up = settings.up.value_or(model.up.value_or(Axis::y));
        const Transform root = Transform::scaling(Vec3::all(settings.scale.value_or(model.unit.value_or(1))));
        std::vector<Transform> world;
        for (const Node& node : model.nodes) {
            world.push_back((node.parent == Node::kNoParent ? root : world[node.parent]) * node.transform);
            Object object{node.name, static_cast<std::uint32_t>(scene.triangles.size())};
            for (const std::uint32_t index : node.meshes) {
                const Mesh& mesh = model.meshes[index];
                for (const Face& f : std::span(model.faces).subspan(mesh.first, mesh.count)) {
                    scene.triangles.push_back(
                        world.back()(Triangle{model.vertices[f[0]], model.vertices[f[1]], model.vertices[f[2]]}));
                }
                object.count += mesh.count;
            }
            if (object.count > 0) scene.objects.push_back(object);
        }
    }
    scene.triangle_areas.resize(scene.triangles.size());
    return result;
}

bool is_importable(const std::filesystem::path& path) {
    constexpr std::array kExtensions{".obj", ".gltf", ".glb", ".fbx", ".dae", ".stl", ".ply", ".3dmap"};
    return std::find(kExtensions.begin(), kExtensions.end(), extension_of(path)) != kExtensions.end();
}

}  // namespace navbake::scene
