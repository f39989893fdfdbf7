#include "inspect/export/formats.hpp"

#include <nlohmann/json.hpp>

#include "inspect/bytes.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace navbake::inspect {
namespace {

// The numbers that the glTF specification gives these things.
constexpr int kFloat = 5126, kLines = 1, kTriangles = 4;

/// A gamma of 2.25.
double linear(std::uint8_t srgb) {
    const double value = srgb / 255.0;
    return value * value * std::sqrt(std::sqrt(value));
}

Json material_of(const DrawBatch& batch) {
    const auto [red, green, blue] = batch.colour;
    const Json surface = {{"baseColorFactor", {linear(red), linear(green), linear(blue), 1}}, {"metallicFactor", 0}};
    return {{"name", batch.name}, {"doubleSided", true}, {"pbrMetallicRoughness", surface}};
}

struct GlbBuilder {
    /// Positions are relative to it, so that single precision serves far from the world's origin.
    Vec3 origin;
    std::string buffer;
    Json views = Json::array(), accessors = Json::array(), primitives = Json::array(), materials = Json::array();

    /// Adds a primitive that uses the latest material.
    template <class Shape>
    void add(const std::vector<Shape>& shapes, int mode) {
        if (shapes.empty()) return;
        const std::size_t start = buffer.size(), index = accessors.size();
        Box bounds;
        for (const Shape& shape : shapes) {
            for (const Vec3& corner : shape) {
                const std::array stored = to_floats(corner - origin);
                append_bytes(buffer, stored);
                bounds.add(Vec3{stored[0], stored[1], stored[2]});
            }
        }
        views.push_back({{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer.size() - start}});
        accessors.push_back({{"bufferView", index},
                             {"componentType", kFloat},
                             {"type", "VEC3"},
                             {"count", shapes.size() * shapes[0].size()},
                             {"min", bounds.lo},
                             {"max", bounds.hi}});
        primitives.push_back(
            {{"attributes", {{"POSITION", index}}}, {"mode", mode}, {"material", materials.size() - 1}});
    }
};

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_bytes(file, std::uint32_t(data.size()));
    file.append(type).append(data);
}

}  // namespace

std::string glb_bytes(const Drawing& drawing, std::string_view name) {
    if (drawing.empty()) throw Error(Exit::nothing_navigable, "the layer has no faces or links to export");
    const DrawBatch& first = drawing[0];
    GlbBuilder glb{to_vec(floor_to_int(first.lines.empty() ? first.triangles[0][0] : first.lines[0][0]))};
    for (const DrawBatch& batch : drawing) {
        glb.materials.push_back(material_of(batch));
        glb.add(batch.triangles, kTriangles);
        glb.add(batch.lines, kLines);
    }
    std::string json = json_text({
        {"asset", {{"version", "2.0"}, {"generator", "navbake"}}},
        {"scene", 0},
        {"scenes", Json::array({{{"nodes", Json::array({0})}}})},
        {"nodes", Json::array({{{"name", name}, {"mesh", 0}, {"translation", glb.origin}}})},
        {"meshes", Json::array({{{"primitives", glb.primitives}}})},
        {"materials", glb.materials},
        {"accessors", glb.accessors},
        {"bufferViews", glb.views},
        {"buffers", Json::array({{{"byteLength", glb.buffer.size()}}})},
    });
    json.resize((json.size() + 3) / 4 * 4, ' ');

    constexpr std::size_t kHeaders = 12 + 8 + 8;
    const std::size_t size = kHeaders + json.size() + glb.buffer.size();
    if (size > UINT32_MAX) throw Error(Exit::limit_passed, "a GLB file cannot pass 4 GB; export to .obj instead");
    std::string file = "glTF";
    append_bytes(file, std::array<std::uint32_t, 2>{2, std::uint32_t(size)});
    append_chunk(file, "JSON", json);
    append_chunk(file, {"BIN\0", 4}, glb.buffer);
    return file;
}

}  // namespace navbake::inspect
