// FBX and Collada, through Assimp. None of its post-processing is used, because that loses names and splits concave
// faces wrongly.

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <charconv>

#include "scene/formats/formats.hpp"
#include "scene/isolation.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

Transform to_transform(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// The decimal that a float was read from, so that a centimetre is 0.01 and not 0.0099999998.
double as_written(double value) {
    const std::string text = fmt::format("{}", static_cast<float>(value));
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

/// A number from the metadata, whose type differs between Assimp's releases.
double number_in(const aiMetadata* data, const char* key, double otherwise) {
    if (data == nullptr) return otherwise;
    if (std::int32_t value = 0; data->Get(key, value)) return value;
    if (float value = 0; data->Get(key, value)) return value;
    if (double value = 0; data->Get(key, value)) return value;
    return otherwise;
}

const aiScene& load(Assimp::Importer& importer, std::string_view bytes, const char* extension) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        // Assimp turns every exception into text.
        if (std::string_view(importer.GetErrorString()).ends_with("bad_alloc")) throw std::bad_alloc();
        refuse(fmt::format("the file is damaged or cut short ({})", importer.GetErrorString()));
    }
    return *scene;
}

void add_mesh(const aiScene& scene, const aiMesh& mesh, SceneGraph& graph) {
    const auto base = static_cast<std::uint32_t>(graph.vertices.size());
    kVertices.check(std::uint64_t{base} + mesh.mNumVertices);
    for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices)) graph.vertices.push_back({v.x, v.y, v.z});

    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) refuse("a face uses a vertex that does not exist");
            corners.push_back(base + index);
        }
        triangulate(graph.vertices, corners, graph.faces);
    }
    kTriangles.check(graph.faces.size());

    aiString material;
    if (mesh.mMaterialIndex < scene.mNumMaterials) scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, material);
    graph.close_mesh(material.C_Str());
}

std::string name_of(const aiNode& node) {
    // Assimp makes up a name for a Collada node that only has an id.
    aiString name = node.mName;
    if (std::string_view(name.C_Str()).starts_with("$ColladaAutoName$") && node.mMetaData != nullptr) {
        node.mMetaData->Get("Collada_id", name);
    }
    return name.C_Str();
}

void add_node(const aiNode& source, std::uint32_t parent, std::uint32_t depth, SceneGraph& graph) {
    kNesting.check(depth);
    kInstances.check(graph.nodes.size());
    const auto index = static_cast<std::uint32_t>(graph.nodes.size());
    graph.nodes.push_back({name_of(source), parent, to_transform(source.mTransformation)});
    for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        if (mesh >= graph.meshes.size()) refuse("a node uses a mesh that does not exist");
        graph.nodes[index].meshes.push_back(mesh);
    }
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
        add_node(*child, index, depth + 1, graph);
    }
}

SceneGraph to_graph(const aiScene& scene) {
    SceneGraph graph;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) add_mesh(scene, *mesh, graph);
    add_node(*scene.mRootNode, SceneNode::kNoParent, 0, graph);
    // Assimp names the root itself, so its name has no meaning.
    graph.nodes.front().name.clear();
    return graph;
}

SceneGraph import_fbx(const std::filesystem::path& path) {
    std::string bytes = read_file(path);
    if (!bytes.starts_with("Kaydara FBX Binary")) bytes = decode_text(std::move(bytes));
    Assimp::Importer importer;
    const aiScene& scene = load(importer, bytes, "fbx");
    SceneGraph graph = to_graph(scene);

    const double up = number_in(scene.mMetaData, "UpAxis", 1);
    graph.up = up == 0 ? Axis::x : up == 2 ? Axis::z : Axis::y;
    graph.unit = as_written(number_in(scene.mMetaData, "UnitScaleFactor", 1)) / 100;
    // Newer releases of Assimp put a turn and the unit into the root, which has no transform in the file.
    const bool upside_down = number_in(scene.mMetaData, "UpAxisSign", 1) < 0;
    graph.nodes.front().transform =
        upside_down ? Transform::scaling(from_y_up(Vec3{1, -1, -1}, *graph.up)) : Transform{};
    return graph;
}

SceneGraph import_collada(const std::filesystem::path& path, bool keep_axes) {
    Assimp::Importer importer;
    SceneGraph graph = to_graph(load(importer, decode_text(read_file(path)), "dae"));

    // Assimp leaves the unit times a quarter turn in the root.
    Transform& root = graph.nodes.front().transform;
    graph.unit = as_written(length(root.x));
    graph.up = Axis::y;
    root = keep_axes ? Transform{} : Transform{normalized(root.x), normalized(root.y), normalized(root.z)};
    return graph;
}

}  // namespace

// The members that this file fills in.
void serialize(auto& archive, SourceMesh& mesh) { archive(mesh.first, mesh.count, mesh.material); }
void serialize(auto& archive, SceneNode& node) { archive(node.name, node.parent, node.transform, node.meshes); }
void serialize(auto& archive, SceneGraph& graph) {
    archive(graph.up, graph.unit, graph.vertices, graph.faces, graph.meshes, graph.nodes);
}

SceneGraph read_with_assimp(const std::filesystem::path& path, std::size_t file_bytes, bool keep_axes) {
    if (extension_of(path) == ".fbx") return read_isolated<import_fbx>(file_bytes, absolute(path));
    return read_isolated<import_collada>(file_bytes, absolute(path), keep_axes);
}

}  // namespace navbake::scene
