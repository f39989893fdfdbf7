#include "scene/import.hpp"

#include <fmt/core.h>

#include "scene/formats/formats.hpp"
#include "scene/stages.hpp"
#include "support/files.hpp"

namespace navbake::scene {
namespace {

constexpr std::array kExtensions{".obj", ".gltf", ".glb", ".fbx", ".dae", ".stl", ".ply", ".3dmap"};

SceneGraph read_graph(const std::filesystem::path& path, std::string bytes) {
    const std::string extension = extension_of(path);
    if (extension == ".obj") return read_obj(std::move(bytes));
    if (extension == ".stl") return read_stl(std::move(bytes));
    if (extension == ".ply") return read_ply(std::move(bytes));
    if (extension == ".gltf" || extension == ".glb") return read_gltf(std::move(bytes), path.parent_path());
    return extension == ".fbx" ? read_fbx(std::move(bytes)) : read_collada(std::move(bytes), path);
}

/// Imports the inputs in order into one scene.
class Importer {
public:
    Importer(const ImportSettings& settings, std::optional<Axis> up) : settings_(settings), up_(up) {}

    void add(const std::filesystem::path& path) {
        if (std::error_code unknown; !is_importable(path) && std::filesystem::is_regular_file(path, unknown)) {
            refuse(path.string() + ": unknown format", "export it as OBJ, glTF, GLB, FBX, Collada, STL or PLY");
        }
        std::string bytes = read_asset(path);
        Warnings warnings;
        try {
            Scene part = extension_of(path) == ".3dmap" ? voxel_scene(std::move(bytes), warnings)
                                                        : mesh_scene(path, std::move(bytes), warnings);

            if (result_.files.empty()) {
                result_.scene = std::move(part);
            } else {
                append(result_.scene, part, {});
            }
        } catch (const Error& error) {
            throw Error(error.code(), path.string() + ": " + error.what());
        } catch (const std::bad_alloc&) {
            throw Error(Exit::limit_passed, path.string() + ": too large for the memory at hand; bake it in parts");
        }
        result_.files.push_back(path);
        for (const Warning& w : warnings) result_.warnings.push_back({path.string() + ": " + w.message, w.position});
    }

    void require_obstacles() const {
        if (!result_.scene.triangles.empty() || result_.scene.voxel_map) return;
        const std::string first = result_.files.front().string();
        if (!has_faces_) refuse(first + ": the file has no faces");
        throw Error(Exit::nothing_navigable,
                    first +
                        ": every mesh is ignored or is a marker; check the names, --ignore and --collision, "
                        "or name the file as the markup of another");
    }

    Imported finish() {
        for (const auto& file : side_files_) {
            if (std::count(result_.files.begin(), result_.files.end(), file) == 0) result_.files.push_back(file);
        }
        return std::move(result_);
    }

private:
    Scene voxel_scene(std::string bytes, Warnings& warnings) const {
        Scene scene{.up = up_.value_or(Axis::y), .voxel_map = read_voxel_map(std::move(bytes), warnings)};
        scene.voxel_map->voxel_size = settings_.scale.value_or(1);
        return scene;
    }

    /// For a Collada file with another tag, `--up y` can mean two things: that the result has Y up, or that the tag is
    /// wrong. It means the second where the tag would lay the level on its side.
    [[nodiscard]] Axis up_axis_of(const SceneGraph& graph, const Transform& to_metres) const {
        const Axis stated = graph.up.value_or(*up_);
        if (!graph.turns_to_y_up || settings_.up != Axis::y || stated == Axis::y) return settings_.up.value_or(stated);
        std::set<std::string> matched;
        Warnings repeated;
        const Scene as_tagged = flatten(graph, assign_roles(graph, to_metres, settings_, matched), stated, repeated);
        return seems_to_have_up(as_tagged, Axis::y) ? Axis::y : stated;
    }

    Scene mesh_scene(const std::filesystem::path& path, std::string bytes, Warnings& warnings) {
        const SceneGraph graph = read_graph(path, std::move(bytes));
        warnings = graph.warnings;
        side_files_.insert(side_files_.end(), graph.side_files.begin(), graph.side_files.end());

        const double unit = settings_.scale.value_or(graph.unit.value_or(1));
        if (!std::isfinite(unit) || unit <= 0) refuse(fmt::format("its unit is {} m", unit), "give --scale");
        // The first input decides the up axis, and others that state theirs are turned to agree.
        if (!up_) up_ = graph.turns_to_y_up ? Axis::y : graph.up.value_or(Axis::y);
        const Transform to_metres = Transform::scaling(Vec3::all(unit)) * graph.root;
        const Axis own_up = up_axis_of(graph, to_metres);
        const Transform root = up_axis_rotation(own_up, *up_) * to_metres;

        Scene scene = flatten(graph, assign_roles(graph, root, settings_, result_.matched_globs), *up_, warnings);
        warn_if_implausible(scene, settings_, graph.turns_to_y_up ? own_up : *up_, warnings);
        const auto has_faces = [&](const SceneNode& node) {
            return std::any_of(node.meshes.begin(), node.meshes.end(),
                               [&](auto i) { return graph.meshes[i].count > 0; });
        };
        if (std::any_of(graph.nodes.begin(), graph.nodes.end(), has_faces)) {
            has_faces_ = true;
        } else if (scene.seeds.empty() && scene.links.empty()) {
            refuse("the file has no faces, so it is cut short or holds only points and lines");
        }
        return scene;
    }

    const ImportSettings& settings_;
    std::optional<Axis> up_;
    Imported result_;
    std::vector<std::filesystem::path> side_files_;
    bool has_faces_ = false;
};

}  // namespace

Imported import_files(std::span<const std::filesystem::path> inputs, const ImportSettings& settings) {
    if (inputs.empty()) throw Error(Exit::bad_settings, "there is no input; name a mesh file");
    for (const GlobRule& rule : settings.treat_as) {
        if (meaning_of(SceneNode{.name = rule.name}).role != Role::art) continue;
        throw Error(
            Exit::bad_settings,
            fmt::format(
                "--treat-as: the name '{}' means nothing; use one such as nav_cut, nav_block or nav_link_lift_from",
                rule.name));
    }
    Importer importer(settings, settings.up);
    for (const std::filesystem::path& path : inputs) importer.add(path);
    importer.require_obstacles();
    return importer.finish();
}

Imported import_additions(std::span<const std::filesystem::path> inputs, const ImportSettings& settings,
                          std::optional<Axis> up) {
    // The checks for ground judge the proportions of a whole level.
    ImportSettings lenient = settings;
    lenient.is_ground = false;
    Importer importer(lenient, up);
    for (const std::filesystem::path& path : inputs) importer.add(path);
    return importer.finish();
}

bool is_importable(const std::filesystem::path& path) {
    return std::find(kExtensions.begin(), kExtensions.end(), extension_of(path)) != kExtensions.end();
}

}  // namespace navbake::scene
