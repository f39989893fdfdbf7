#include "scene/formats/gltf/primitive.hpp"

#include <fmt/core.h>

#include <numeric>

#include "scene/formats/gltf/codecs.hpp"
#include "scene/formats/skin.hpp"
#include "scene/limits.hpp"

namespace navbake::scene::gltf {
namespace {

constexpr std::size_t kTriangleList = 4, kTriangleStrip = 5, kTriangleFan = 6;

/// The arrays of one primitive, whether plain or compressed by Draco.
class PrimitiveArrays {
public:
    PrimitiveArrays(GltfFile& file, const Json& primitive)
        : file_(file),
          primitive_(primitive),
          compression_(member(member(primitive, "extensions"), "KHR_draco_mesh_compression")) {
        if (is_compressed()) draco_ = decode_draco(file.view(member(compression_, "bufferView")));
    }

    [[nodiscard]] bool is_compressed() const { return !compression_.is_null(); }
    [[nodiscard]] const Json& accessor(const std::string& name) const {
        return member(member(primitive_, "attributes"), name.c_str());
    }

    std::vector<double> attribute(const std::string& name, std::size_t width) {
        const Json& id = member(member(compression_, "attributes"), name.c_str());
        if (id.is_null()) return file_.numbers(accessor(name), width);
        const auto found = draco_.attributes.find(to_unsigned(id, name));
        if (found == draco_.attributes.end()) refuse("a Draco mesh lacks its " + name);
        std::vector<double> values = found->second;
        const Json& described = file_.item("accessors", accessor(name));
        if (member(described, "normalized") == true) normalize(member(described, "componentType"), values);
        return values;
    }

    std::vector<double> indices(std::size_t vertex_count) {
        if (is_compressed()) return std::move(draco_.indices);
        if (primitive_.contains("indices")) return file_.numbers(member(primitive_, "indices"), 1);
        std::vector<double> all(vertex_count);
        std::iota(all.begin(), all.end(), 0.0);
        return all;
    }

private:
    GltfFile& file_;
    const Json &primitive_, &compression_;
    DracoMesh draco_;
};

void morph(GltfFile& file, const Json& targets, std::span<const double> weights, std::vector<double>& positions) {
    for (std::size_t target = 0; target < std::min(weights.size(), targets.size()); ++target) {
        const Json& accessor = member(targets.at(target), "POSITION");
        if (weights[target] == 0 || accessor.is_null()) continue;
        const std::vector<double> shifts = file.numbers(accessor, 3);
        if (shifts.size() != positions.size()) refuse("a morph target does not fit its mesh");
        for (std::size_t i = 0; i < shifts.size(); ++i) positions[i] += weights[target] * shifts[i];
    }
}

Skin skin_of(PrimitiveArrays& arrays, const Pose& pose, std::size_t vertex_count) {
    Skin skin{.joints = pose.joints, .unweighted = pose.unweighted};
    for (int set = 0; !arrays.accessor(fmt::format("JOINTS_{}", set)).is_null(); ++set) {
        const std::vector<double> ids = arrays.attribute(fmt::format("JOINTS_{}", set), 4);
        const std::vector<double> weights = arrays.attribute(fmt::format("WEIGHTS_{}", set), 4);
        if (ids.size() != 4 * vertex_count || weights.size() != ids.size()) refuse("a skin does not fit its mesh");
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (weights[i] == 0) continue;
            if (!(ids[i] >= 0 && ids[i] < double(pose.joints.size())))
                refuse("a vertex uses a joint that does not exist");
            skin.influences.push_back(
                {.vertex = i / 4, .joint = static_cast<std::size_t>(ids[i]), .weight = weights[i]});
        }
    }
    return skin;
}

}  // namespace

void PrimitiveReader::add(const Json& primitive, const Pose& pose) {
    const std::size_t mode = unsigned_at(primitive, "mode", kTriangleList);
    if (mode > kTriangleFan) refuse(fmt::format("a primitive has the unknown mode {}", mode));
    if (mode < kTriangleList || !member(primitive, "attributes").contains("POSITION")) return;
    PrimitiveArrays arrays(file_, primitive);

    VertexRange own;
    const bool is_plain = !arrays.is_compressed() && pose.is_rigid();
    VertexRange& range = is_plain ? shared_[to_unsigned(arrays.accessor("POSITION"), "POSITION")] : own;
    if (range.count == 0) {
        std::vector<double> positions = arrays.attribute("POSITION", 3);
        morph(file_, member(primitive, "targets"), pose.weights, positions);
        range = {.first = graph_.vertices.size(), .count = positions.size() / 3};
        kVertices.check(range.first + range.count);
        for (std::size_t i = 0; i < range.count; ++i) {
            graph_.vertices.push_back({positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]});
        }
    }

    const std::vector<double> indices = arrays.indices(range.count);
    const auto corner = [&](std::size_t i) {
        if (!(indices[i] >= 0 && indices[i] < double(range.count))) {
            refuse(fmt::format("a face uses vertex {} of a mesh that has {}", indices[i], range.count));
        }
        return static_cast<std::uint32_t>(range.first + static_cast<std::size_t>(indices[i]));
    };
    const bool is_list = mode == kTriangleList || arrays.is_compressed();
    if (is_list && indices.size() % 3 != 0) refuse("a list of triangles ends in the middle of one");
    const std::size_t first_face = graph_.faces.size();
    kTriangles.check(graph_.faces.size() + indices.size() / (is_list ? 3 : 1));
    for (std::size_t i = 0; i + 2 < indices.size(); i += is_list ? 3 : 1) {
        IndexedTriangle face{corner(!is_list && mode == kTriangleFan ? 0 : i), corner(i + 1), corner(i + 2)};
        if (!is_list && mode == kTriangleStrip && i % 2 == 1) std::swap(face[1], face[2]);
        graph_.faces.push_back(face);
    }
    if (!pose.joints.empty()) apply_skin(skin_of(arrays, pose, range.count), range.first, first_face, graph_);
}

}  // namespace navbake::scene::gltf
