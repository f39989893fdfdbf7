// PLY, text and binary. Assimp hangs or aborts on one that is cut short, and finding that out takes a full parse.

#include <fmt/core.h>

#include "scene/formats/formats.hpp"
#include "scene/formats/scalars.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/lists.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

struct PlyProperty {
    enum class Use : std::uint8_t { x, y, z, corners, none };

    Use use = Use::none;
    Scalar type = Scalar::f32;
    /// The type of the count, if the property is a list.
    std::optional<Scalar> count_type;
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    /// Unset for text.
    std::optional<std::endian> order;
    std::vector<PlyElement> elements;
};

Scalar scalar_named(std::string_view name, const Tokenizer& tokens) {
    constexpr std::array kNames{"char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
                                "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    const auto found = std::find(kNames.begin(), kNames.end(), name);
    if (found == kNames.end()) tokens.refuse(excerpt(name) + " is no PLY type");
    return static_cast<Scalar>((found - kNames.begin()) % 8);
}

PlyProperty read_property(Tokenizer& tokens, std::string_view element) {
    PlyProperty property;
    std::string_view type = tokens.token();
    if (type == "list") {
        property.count_type = scalar_named(tokens.token(), tokens);
        type = tokens.token();
    }
    property.type = scalar_named(type, tokens);
    const std::string name = lower_case(tokens.token());
    if (property.count_type) {
        if (element == "face" && (name == "vertex_indices" || name == "vertex_index"))
            property.use = PlyProperty::Use::corners;
    } else if (element == "vertex" && (name == "x" || name == "y" || name == "z")) {
        property.use = static_cast<PlyProperty::Use>(name[0] - 'x');
    }
    return property;
}

PlyHeader read_header(Tokenizer& tokens) {
    if (!tokens.next_line() || lower_case(tokens.token()) != "ply") refuse("the file does not start with 'ply'");
    PlyHeader header;
    while (tokens.next_line()) {
        const std::string_view keyword = tokens.token();
        if (keyword == "end_header") return header;
        if (keyword == "format") {
            const std::string_view format = tokens.token();
            if (format == "binary_little_endian") header.order = std::endian::little;
            if (format == "binary_big_endian") header.order = std::endian::big;
            if (!header.order && format != "ascii") tokens.refuse(excerpt(format) + " is no PLY format");
        } else if (keyword == "element") {
            const std::string name = lower_case(tokens.token());
            const std::int64_t count = tokens.integer();
            if (count < 0) tokens.refuse("the count is negative");
            if (name == "tristrips" && count > 0) tokens.refuse("triangle strips are not read", "export plain faces");
            header.elements.push_back({name, static_cast<std::uint64_t>(count)});
        } else if (keyword == "property") {
            if (header.elements.empty()) tokens.refuse("a property comes before any element");
            header.elements.back().properties.push_back(read_property(tokens, header.elements.back().name));
        }
    }
    refuse("'end_header' is missing, so the file is cut short");
}

constexpr std::string_view kCutShort = "the file is cut short: it ends before all that its header lists";

/// Text has one row a line.
struct TextRows {
    Tokenizer& tokens;

    void start() {
        if (!tokens.next_line()) refuse(std::string(kCutShort));
    }
    double take(Scalar /*type*/) { return tokens.number(); }
    void skip(Scalar /*type*/) {
        if (tokens.token().empty()) tokens.refuse("a number is missing, so the file is damaged or cut short");
    }
    void finish() {
        if (tokens.more()) tokens.refuse("the line has more numbers than the header lists");
    }
};

struct BinaryRows {
    std::string_view rest;
    std::endian order;

    void start() {}
    double take(Scalar type) {
        const char* at = rest.data();
        skip(type);
        return load(type, at, order);
    }
    void skip(Scalar type) {
        if (rest.size() < size_of(type)) refuse(std::string(kCutShort));
        rest.remove_prefix(size_of(type));
    }
    void finish() {}
};

std::uint32_t whole_number(double value) {
    if (!(value >= 0 && value < 4e9) || value != std::floor(value))
        refuse(fmt::format("{} is no index or count", value));
    return static_cast<std::uint32_t>(value);
}

/// Faces may come before their vertices, so they are split once all is read.
struct PlyBody {
    std::vector<Vec3> vertices;
    Lists<std::uint32_t> faces;
};

template <class Rows>
void read_row(Rows& rows, const PlyElement& element, bool is_vertex, PlyBody& body) {
    rows.start();
    Vec3 point;
    for (const PlyProperty& property : element.properties) {
        const std::uint32_t count = property.count_type ? whole_number(rows.take(*property.count_type)) : 1;
        for (std::uint32_t i = 0; i < count; ++i) {
            if (property.use == PlyProperty::Use::none) {
                rows.skip(property.type);
            } else if (property.use == PlyProperty::Use::corners) {
                body.faces.items.push_back(whole_number(rows.take(property.type)));
            } else {
                point[static_cast<int>(property.use)] = rows.take(property.type);
            }
        }
        if (property.use == PlyProperty::Use::corners) body.faces.close();
    }
    if (is_vertex) body.vertices.push_back(point);
    rows.finish();
}

template <class Rows>
SceneGraph read_body(Rows& rows, const PlyHeader& header) {
    PlyBody body;
    for (const PlyElement& element : header.elements) {
        const bool is_vertex = element.name == "vertex";
        for (const PlyProperty::Use axis : {PlyProperty::Use::x, PlyProperty::Use::y, PlyProperty::Use::z}) {
            const auto gives_axis = [&](const PlyProperty& property) { return property.use == axis; };
            if (is_vertex && std::none_of(element.properties.begin(), element.properties.end(), gives_axis)) {
                refuse("the vertices lack x, y or z");
            }
        }
        for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++row) {
            read_row(rows, element, is_vertex, body);
            kVertices.check(body.vertices.size());
            kTriangles.check(body.faces.size());
        }
    }

    SceneGraph graph{.vertices = std::move(body.vertices)};
    for (const std::uint32_t corner : body.faces.items) {
        if (corner >= graph.vertices.size()) refuse(fmt::format("a face uses vertex {}, which does not exist", corner));
    }
    for (std::size_t face = 0; face < body.faces.size(); ++face) {
        triangulate(graph.vertices, body.faces[face], graph.faces);
        kTriangles.check(graph.faces.size());
    }
    graph.nodes.push_back({.meshes = {graph.close_mesh()}});
    return graph;
}

}  // namespace

SceneGraph read_ply(std::string bytes) {
    // Only the header of a binary file is text.
    if (const std::size_t mark = bytes.find("end_header"); mark != std::string::npos) {
        const std::size_t body = std::min(bytes.find('\n', mark), bytes.size() - 1) + 1;
        const std::string text = decode_text(bytes.substr(0, body));
        Tokenizer tokens(text);
        if (const PlyHeader header = read_header(tokens); header.order) {
            BinaryRows rows{std::string_view(bytes).substr(body), *header.order};
            SceneGraph graph = read_body(rows, header);
            // A header that gives a wrong type shifts every number after it, and this is the only sign.
            if (rows.rest.find_first_not_of(std::string_view("\r\n \0", 4)) != std::string_view::npos) {
                refuse("there is more data than the header lists");
            }
            return graph;
        }
    }
    const std::string text = decode_text(std::move(bytes));
    Tokenizer tokens(text);
    TextRows rows{tokens};
    SceneGraph graph = read_body(rows, read_header(tokens));
    if (tokens.next_line() && tokens.more()) tokens.refuse("there are more lines than the header lists");
    return graph;
}

}  // namespace navbake::scene
