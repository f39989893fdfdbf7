#include "scene/formats/collada/geometry.hpp"

#include <algorithm>
#include <span>

#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"

namespace navbake::scene::collada {
namespace {

/// Where the numbers of one element are. A `<param>` without a name is a number to skip.
std::vector<std::size_t> fields_of(Element accessor, std::size_t width) {
    std::vector<std::size_t> fields;
    std::size_t next = 0;
    for (const Element param : accessor.children("param")) {
        if (!attribute(param, "name").empty()) fields.push_back(next);
        ++next;
    }
    // One parameter may stand for all the numbers, as for a matrix.
    if (fields.size() <= 1 && fields.size() < width) {
        fields.clear();
        while (fields.size() < width) fields.push_back(fields.size());
    }
    return fields;
}

/// Reads one `<triangles>`, `<polylist>`, `<polygons>`, `<tristrips>` or `<trifans>`.
class FaceReader {
public:
    FaceReader(Element primitive, std::size_t first_vertex, SceneGraph& graph)
        : primitive_(primitive),
          stride_(index_stride(primitive)),
          offset_(count_at(input_of(primitive, "VERTEX"), "offset", 0)),
          first_vertex_(first_vertex),
          graph_(graph) {}

    void run() {
        const std::string_view kind = primitive_.name();
        if (kind == "polylist") return add_polylist();
        for (const Element list : primitive_.children()) {
            if (std::string_view(list.name()) == "ph") add_polygon_with_holes(list);
            if (std::string_view(list.name()) != "p") continue;
            const Ring corners = corners_in(list);
            if (kind == "polygons") triangulate(graph_.vertices, corners, graph_.faces);
            if (kind == "triangles") add_triangles(corners);
            if (kind == "tristrips" || kind == "trifans") add_strip(corners, kind == "trifans");
        }
    }

private:
    [[nodiscard]] Ring corners_in(Element list) const {
        const std::vector<double> indices = numbers_in(list);
        if (indices.size() % stride_ != 0) refuse("a list of indices ends in the middle of a corner");
        Ring corners;
        for (std::size_t i = offset_; i < indices.size(); i += stride_) {
            const std::size_t index = checked_index(indices[i], graph_.vertices.size() - first_vertex_);
            corners.push_back(static_cast<std::uint32_t>(first_vertex_ + index));
        }
        return corners;
    }

    void add_triangles(const Ring& corners) {
        if (corners.size() % 3 != 0) refuse("a list of triangles ends in the middle of one");
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            graph_.faces.push_back({corners[i], corners[i + 1], corners[i + 2]});
        }
    }

    void add_strip(const Ring& corners, bool is_fan) {
        for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
            IndexedTriangle face{corners[is_fan ? 0 : i], corners[i + 1], corners[i + 2]};
            if (!is_fan && i % 2 == 1) std::swap(face[0], face[1]);
            graph_.faces.push_back(face);
        }
    }

    void add_polylist() {
        const Ring corners = corners_in(primitive_.child("p"));
        std::span<const std::uint32_t> rest = corners;
        for (const double written : numbers_in(primitive_.child("vcount"))) {
            if (!(written >= 0 && written <= static_cast<double>(rest.size()))) {
                refuse("a <polylist> has fewer corners than its <vcount> states");
            }
            const auto count = static_cast<std::size_t>(written);
            triangulate(graph_.vertices, rest.first(count), graph_.faces);
            rest = rest.subspan(count);
        }
        if (!rest.empty()) refuse("a <polylist> has more corners than its <vcount> states");
    }

    void add_polygon_with_holes(Element polygon) {
        std::vector<Ring> holes;
        for (const Element hole : polygon.children("h")) holes.push_back(corners_in(hole));
        const Ring outline = bridge_holes(graph_.vertices, corners_in(polygon.child("p")), std::move(holes));
        triangulate(graph_.vertices, outline, graph_.faces);
    }

    Element primitive_;
    std::size_t stride_, offset_, first_vertex_;
    SceneGraph& graph_;
};

bool has_faces(std::string_view kind) {
    return kind == "triangles" || kind == "polylist" || kind == "polygons" || kind == "tristrips" || kind == "trifans";
}

}  // namespace

Element input_of(Element element, std::string_view semantic) {
    for (const Element input : element.children("input")) {
        if (attribute(input, "semantic") == semantic) return input;
    }
    return {};
}

Element source_of(Documents& documents, Element element, std::string_view semantic) {
    const Element input = input_of(element, semantic);
    if (input.empty()) refuse(fmt::format("an input {} is missing", semantic));
    return documents.get(input, attribute(input, "source"), "source");
}

std::vector<double> read_source(Documents& documents, Element source, std::size_t width) {
    const Element accessor = source.child("technique_common").child("accessor");
    Element array;
    for (const char* kind : {"float_array", "int_array"}) {
        if (array.empty()) array = documents.find(accessor, attribute(accessor, "source"), kind);
        // Exporters that repeat an id mean the nearest array.
        const Element own = source.child(kind);
        if (!own.empty() && (array.empty() || attribute(own, "id") == attribute(array, "id"))) array = own;
    }
    if (array.empty()) refuse("the source " + excerpt(attribute(source, "id")) + " has no numbers");

    const std::vector<double> numbers = numbers_in(array);
    const std::vector<std::size_t> fields = fields_of(accessor, width);
    const std::size_t offset = count_at(accessor, "offset", 0);
    const std::size_t stride = std::max(count_at(accessor, "stride", 1), fields.back() + 1);
    // A count that is too large does no harm until an index passes the data.
    const std::size_t reach = offset + fields.back();
    const std::size_t held = numbers.size() > reach ? (numbers.size() - reach - 1) / stride + 1 : 0;
    const std::size_t count = std::min(count_at(accessor, "count", held), held);

    std::vector<double> values(count * width);
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t i = 0; i < std::min(width, fields.size()); ++i) {
            values[element * width + i] = numbers[offset + element * stride + fields[i]];
        }
    }
    return values;
}

std::size_t index_stride(Element element) {
    std::size_t stride = 1;
    for (const Element input : element.children("input")) stride = std::max(stride, count_at(input, "offset", 0) + 1);
    return stride;
}

std::size_t checked_index(double index, std::size_t count) {
    if (!(index >= 0 && index < static_cast<double>(count))) {
        refuse(fmt::format("there is no element {} in a source that has {}", index, count));
    }
    return static_cast<std::size_t>(index);
}

std::vector<Vec3> positions_of(Documents& documents, Element geometry) {
    const Element vertices = geometry.child("mesh").child("vertices");
    if (vertices.empty()) return {};
    const std::vector<double> numbers = read_source(documents, source_of(documents, vertices, "POSITION"), 3);
    const Transform to_main = documents.conversion(geometry);
    std::vector<Vec3> positions;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        positions.push_back(to_main(Vec3{numbers[i], numbers[i + 1], numbers[i + 2]}));
    }
    return positions;
}

std::vector<SourceMesh> add_geometry(Element geometry, const std::vector<Vec3>& positions, SceneGraph& graph) {
    for (const char* kind : {"brep", "convex_mesh"}) {
        if (!geometry.child(kind).empty()) return {{.unread = not_polygons(excerpt(kind))}};
    }
    const std::size_t first_vertex = graph.vertices.size();
    kVertices.check(first_vertex + positions.size());
    graph.vertices.insert(graph.vertices.end(), positions.begin(), positions.end());

    std::vector<SourceMesh> runs;
    for (const Element primitive : geometry.child("mesh").children()) {
        if (!has_faces(primitive.name())) continue;
        const auto first = static_cast<std::uint32_t>(graph.faces.size());
        FaceReader(primitive, first_vertex, graph).run();
        kTriangles.check(graph.faces.size());
        runs.push_back({.first = first,
                        .count = static_cast<std::uint32_t>(graph.faces.size() - first),
                        .material = std::string(attribute(primitive, "material"))});
    }
    return runs;
}

}  // namespace navbake::scene::collada
