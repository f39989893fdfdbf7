// PLY, text and binary. Assimp hangs or aborts on one that is cut short, and finding that out takes a full parse.

#include <fmt/core.h>

#include "scene/formats/formats.hpp"
#include "scene/formats/scalars.hpp"
#include "scene/formats/words.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/lists.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

struct Column {
    enum class Use : std::uint8_t { x, y, z, corners, none };

    Use use = Use::none;
    Scalar type = Scalar::f32;
    /// The type of the count, if the column is a list.
    std::optional<Scalar> count_type;
};

struct Element {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Column> columns;
};

struct Header {
    /// Unset for text.
    std::optional<std::endian> order;
    std::vector<Element> elements;
};

Scalar scalar_named(std::string_view name, const Words& words) {
    constexpr std::array kNames{"char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
                                "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    const auto found = std::find(kNames.begin(), kNames.end(), name);
    if (found == kNames.end()) words.refuse(excerpt(name) + " is no PLY type");
    return static_cast<Scalar>((found - kNames.begin()) % 8);
}

Column read_column(Words& words, std::string_view element) {
    Column column;
    std::string_view type = words.word();
    if (type == "list") {
        column.count_type = scalar_named(words.word(), words);
        type = words.word();
    }
    column.type = scalar_named(type, words);
    const std::string name = lower_case(words.word());
    if (column.count_type) {
        if (element == "face" && (name == "vertex_indices" || name == "vertex_index"))
            column.use = Column::Use::corners;
    } else if (element == "vertex" && (name == "x" || name == "y" || name == "z")) {
        column.use = static_cast<Column::Use>(name[0] - 'x');
    }
    return column;
}

Header read_header(Words& words) {
    if (!words.next_line() || lower_case(words.word()) != "ply") refuse("the file does not start with 'ply'");
    Header header;
    while (words.next_line()) {
        const std::string_view keyword = words.word();
        if (keyword == "end_header") return header;
        if (keyword == "format") {
            const std::string_view format = words.word();
            if (format == "binary_little_endian") header.order = std::endian::little;
            if (format == "binary_big_endian") header.order = std::endian::big;
            if (!header.order && format != "ascii") words.refuse(excerpt(format) + " is no PLY format");
        } else if (keyword == "element") {
            const std::string name = lower_case(words.word());
            const std::int64_t count = words.integer();
            if (count < 0) words.refuse("the count is negative");
            if (name == "tristrips" && count > 0) words.refuse("triangle strips are not read", "export plain faces");
            header.elements.push_back({name, static_cast<std::uint64_t>(count)});
        } else if (keyword == "property") {
            if (header.elements.empty()) words.refuse("a property comes before any element");
            header.elements.back().columns.push_back(read_column(words, header.elements.back().name));
        }
    }
    refuse("'end_header' is missing, so the file is cut short");
}

constexpr std::string_view kCutShort = "the file is cut short: it ends before all that its header lists";

/// Text has one row a line.
struct TextRows {
    Words& words;

    void start() {
        if (!words.next_line()) refuse(std::string(kCutShort));
    }
    double take(Scalar /*type*/) { return words.number(); }
    void skip(Scalar /*type*/) {
        if (words.word().empty()) words.refuse("a number is missing, so the file is damaged or cut short");
    }
    void finish() {
        if (words.more()) words.refuse("the line has more numbers than the header lists");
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
struct Body {
    std::vector<Vec3> vertices;
    Lists<std::uint32_t> faces;
};

template <class Rows>
void read_row(Rows& rows, const Element& element, bool is_vertex, Body& body) {
    rows.start();
    Vec3 point;
    for (const Column& column : element.columns) {
        const std::uint32_t count = column.count_type ? whole_number(rows.take(*column.count_type)) : 1;
        for (std::uint32_t i = 0; i < count; ++i) {
            if (column.use == Column::Use::none) {
                rows.skip(column.type);
            } else if (column.use == Column::Use::corners) {
                body.faces.items.push_back(whole_number(rows.take(column.type)));
            } else {
                point[static_cast<int>(column.use)] = rows.take(column.type);
            }
        }
        if (column.use == Column::Use::corners) body.faces.close();
    }
    if (is_vertex) body.vertices.push_back(point);
    rows.finish();
}

template <class Rows>
Model read_body(Rows& rows, const Header& header) {
    Body body;
    for (const Element& element : header.elements) {
        const bool is_vertex = element.name == "vertex";
        for (const Column::Use axis : {Column::Use::x, Column::Use::y, Column::Use::z}) {
            const auto gives_axis = [&](const Column& column) { return column.use == axis; };
            if (is_vertex && std::none_of(element.columns.begin(), element.columns.end(), gives_axis)) {
                refuse("the vertices lack x, y or z");
            }
        }
        for (std::uint64_t row = 0; row < element.count && !element.columns.empty(); ++row) {
            read_row(rows, element, is_vertex, body);
            kVertices.check(body.vertices.size());
            kTriangles.check(body.faces.size());
        }
    }

    Model model{.vertices = std::move(body.vertices)};
    for (const std::uint32_t corner : body.faces.items) {
        if (corner >= model.vertices.size()) refuse(fmt::format("a face uses vertex {}, which does not exist", corner));
    }
    for (std::size_t face = 0; face < body.faces.size(); ++face) {
        triangulate(model.vertices, body.faces[face], model.faces);
        kTriangles.check(model.faces.size());
    }
    model.nodes.push_back({.meshes = {model.close_mesh()}});
    return model;
}

}  // namespace

Model read_ply(std::string bytes) {
    // Only the header of a binary file is text.
    if (const std::size_t mark = bytes.find("end_header"); mark != std::string::npos) {
        const std::size_t body = std::min(bytes.find('\n', mark), bytes.size() - 1) + 1;
        const std::string text = decode_text(bytes.substr(0, body));
        Words words(text);
        if (const Header header = read_header(words); header.order) {
            BinaryRows rows{std::string_view(bytes).substr(body), *header.order};
            Model model = read_body(rows, header);
            // A header that gives a wrong type shifts every number after it, and this is the only sign.
            if (rows.rest.find_first_not_of(std::string_view("\r\n \0", 4)) != std::string_view::npos) {
                refuse("there is more data than the header lists");
            }
            return model;
        }
    }
    const std::string text = decode_text(std::move(bytes));
    Words words(text);
    TextRows rows{words};
    Model model = read_body(rows, read_header(words));
    if (words.next_line() && words.more()) words.refuse("there are more lines than the header lists");
    return model;
}

}  // namespace navbake::scene
