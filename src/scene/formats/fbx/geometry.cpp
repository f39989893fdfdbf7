#include "scene/formats/fbx/geometry.hpp"

#include <algorithm>
#include <span>

#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"

namespace navbake::scene::fbx {
namespace {

void add_shape(const Record& shape, double weight, std::span<Vec3> vertices) {
    const std::vector<double> indices = shape["Indexes"].numbers(), shifts = shape["Vertices"].numbers();
    if (shifts.size() != 3 * indices.size()) refuse("a blend shape does not fit its mesh");
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Vec3 shift{shifts[3 * i], shifts[3 * i + 1], shifts[3 * i + 2]};
        vertices[vertex_index(indices[i], vertices.size())] += shift * weight;
    }
}

/// A channel passes through its shapes in turn, and reaches each at its full weight.
void add_channel(const Object& channel, std::span<Vec3> vertices) {
    const Record& saved = (*channel.record)["DeformPercent"];
    const double percent = saved.values.empty() ? channel.properties.number("DeformPercent", 0) : saved.number(0);
    const std::vector<const Object*> shapes = channel.connected("Geometry", "Shape");
    if (percent == 0 || shapes.empty()) return;
    std::vector<double> full = (*channel.record)["FullWeights"].numbers();
    // Blender writes a weight for each vertex here.
    if (full.size() != shapes.size()) full.assign(shapes.size(), 100);

    std::size_t next = 0;
    while (next + 1 < shapes.size() && full[next] < percent) ++next;
    const double start = next == 0 ? 0 : full[next - 1];
    const double share = full[next] == start ? 1 : (percent - start) / (full[next] - start);
    add_shape(*shapes[next]->record, share, vertices);
    if (next > 0) add_shape(*shapes[next - 1]->record, 1 - share, vertices);
}

void add_vertices(const Object& geometry, SceneGraph& graph) {
    const std::vector<double> numbers = (*geometry.record)["Vertices"].numbers();
    if (numbers.size() % 3 != 0) refuse("a list of vertices ends in the middle of one");
    const std::size_t first = graph.vertices.size();
    kVertices.check(first + numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        graph.vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    for (const Object* deformer : geometry.connected("Deformer", "BlendShape")) {
        for (const Object* channel : deformer->connected("Deformer", "BlendShapeChannel")) {
            add_channel(*channel, std::span(graph.vertices).subspan(first));
        }
    }
}

/// The triangles of each material slot.
std::map<double, std::vector<IndexedTriangle>> read_polygons(const Record& geometry, std::span<const Vec3> vertices,
                                                             std::size_t first_vertex) {
    const Record& layer = geometry["LayerElementMaterial"];
    const std::vector<double> slots = layer["Materials"].numbers();
    const bool is_by_polygon = layer["MappingInformationType"].text(0) == "ByPolygon";
    const std::vector<double> indices = geometry["PolygonVertexIndex"].numbers();
    kTriangles.check(indices.size() / 3);

    std::map<double, std::vector<IndexedTriangle>> triangles;
    std::vector<std::uint32_t> corners;
    for (std::size_t i = 0, polygon = 0; i < indices.size(); ++i) {
        // The last corner of a polygon is stored as its complement.
        const bool is_last = indices[i] < 0;
        const double index = is_last ? -indices[i] - 1 : indices[i];
        corners.push_back(
            static_cast<std::uint32_t>(first_vertex + vertex_index(index, vertices.size() - first_vertex)));
        if (!is_last && i + 1 < indices.size()) continue;
        const std::size_t entry = is_by_polygon ? polygon++ : 0;
        const double slot = slots.empty() ? 0 : entry < slots.size() && slots[entry] >= 0 ? slots[entry] : -1;
        triangulate(vertices, corners, triangles[slot]);
        corners.clear();
    }
    return triangles;
}

}  // namespace

std::size_t vertex_index(double index, std::size_t count) {
    if (!(index >= 0 && index < static_cast<double>(count))) {
        refuse(fmt::format("there is no vertex {} in a mesh that has {}", index, count));
    }
    return static_cast<std::size_t>(index);
}

std::vector<MaterialSlot> add_geometry(const Object& geometry, SceneGraph& graph) {
    const std::string_view subtype = geometry.subtype();
    if (subtype == "Line" || subtype == "NurbsCurve") return {};
    if (subtype != "Mesh") return {{.faces = {.unread = not_polygons(excerpt(subtype))}}};

    const std::size_t first_vertex = graph.vertices.size();
    add_vertices(geometry, graph);
    std::vector<MaterialSlot> slots;
    for (const auto& [slot, triangles] : read_polygons(*geometry.record, graph.vertices, first_vertex)) {
        kTriangles.check(graph.faces.size() + triangles.size());
        slots.push_back({.index = slot,
                         .faces = {.first = static_cast<std::uint32_t>(graph.faces.size()),
                                   .count = static_cast<std::uint32_t>(triangles.size())}});
        graph.faces.insert(graph.faces.end(), triangles.begin(), triangles.end());
    }
    return slots;
}

}  // namespace navbake::scene::fbx
