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

void add_mesh(const aiScene& scene, const aiMesh& mesh, Model& model) {
    const auto base = static_cast<std::uint32_t>(model.vertices.size());
    kVertices.check(std::uint64_t{base} + mesh.mNumVertices);
    for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices)) model.vertices.push_back({v.x, v.y, v.z});

    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) refuse("a face uses a vertex that does not exist");
            corners.push_back(base + index);
        }
        triangulate(model.vertices, corners, model.faces);
    }
    kTriangles.check(model.faces.size());

    aiString material;
    if (mesh.mMaterialIndex < scene.mNumMaterials) scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, material);
    model.close_mesh(material.C_Str());
}

std::string name_of(const aiNode& node) {
    // Assimp makes up a name for a Collada node that only has an id.
    aiString name = node.mName;
    if (std::string_view(name.C_Str()).starts_with("$ColladaAutoName$") && node.mMetaData != nullptr) {
        node.mMetaData->Get("Collada_id", name);
    }
    return name.C_Str();
}

void add_node(const aiNode& source, std::uint32_t parent, std::uint32_t depth, Model& model) {
    kNesting.check(depth);
    kInstances.check(model.nodes.size());
    const auto index = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.push_back({name_of(source), parent, to_transform(source.mTransformation)});
    for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        if (mesh >= model.meshes.size()) refuse("a node uses a mesh that does not exist");
        model.nodes[index].meshes.push_back(mesh);
    }
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
        add_node(*child, index, depth + 1, model);
    }
}

Model to_model(const aiScene& scene) {
    Model model;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) add_mesh(scene, *mesh, model);
    add_node(*scene.mRootNode, Node::kNoParent, 0, model);
    // The root stands for the file, and its name is not an artist's.
    model.nodes.front().name.clear();
    return model;
}

Model import_fbx(std::string bytes) {
    if (!bytes.starts_with("Kaydara FBX Binary")) bytes = decode_text(std::move(bytes));
    Assimp::Importer importer;
    const aiScene& scene = load(importer, bytes, "fbx");
    Model model = to_model(scene);

    const double up = number_in(scene.mMetaData, "UpAxis", 1);
    model.up = up == 0 ? Axis::x : up == 2 ? Axis::z : Axis::y;
    model.unit = as_written(number_in(scene.mMetaData, "UnitScaleFactor", 1)) / 100;
    // Newer releases of Assimp put a turn and the unit into the root, which has no transform in the file.
    const bool upside_down = number_in(scene.mMetaData, "UpAxisSign", 1) < 0;
    model.nodes.front().transform =
        upside_down ? Transform::scaling(from_y_up(Vec3{1, -1, -1}, *model.up)) : Transform{};
    return model;
}

Model import_collada(std::string bytes, bool keep_axes) {
    Assimp::Importer importer;
    Model model = to_model(load(importer, decode_text(std::move(bytes)), "dae"));

    // Assimp leaves the unit times a quarter turn in the root.
    Transform& root = model.nodes.front().transform;
    model.unit = as_written(length(root.x));
    model.up = Axis::y;
    root = keep_axes ? Transform{} : Transform{normalized(root.x), normalized(root.y), normalized(root.z)};
    return model;
}

}  // namespace

// The members that this file fills in.
void serialize(auto& archive, Mesh& mesh) { archive(mesh.first, mesh.count, mesh.material); }
void serialize(auto& archive, Node& node) { archive(node.name, node.parent, node.transform, node.meshes); }
void serialize(auto& archive, Model& model) {
    archive(model.up, model.unit, model.vertices, model.faces, model.meshes, model.nodes);
}

Model read_fbx(const std::string& bytes) { return read_isolated<import_fbx>(bytes.size(), bytes); }

Model read_collada(const std::string& bytes, bool keep_axes) {
    return read_isolated<import_collada>(bytes.size(), bytes, keep_axes);
}

}  // namespace navbake::scene
