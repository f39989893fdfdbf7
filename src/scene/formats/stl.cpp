// STL, binary and text. Assimp would take a text file that is cut short for a whole one.

#include <fmt/core.h>

#include <utility>

#include "scene/formats/formats.hpp"
#include "scene/formats/scalars.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

constexpr std::size_t kHeaderBytes = 84, kTriangleBytes = 50;

SceneGraph read_binary(std::string_view bytes, std::uint32_t count) {
    kTriangles.check(count);
    SceneGraph graph;
    graph.vertices.reserve(std::size_t{3} * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        // The normal comes first.
        const char* at = bytes.data() + kHeaderBytes + i * kTriangleBytes + 12;
        for (int corner = 0; corner < 3; ++corner, at += 12) {
            graph.vertices.push_back({load<float>(at), load<float>(at + 4), load<float>(at + 8)});
        }
        graph.faces.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    graph.nodes.push_back({.meshes = {graph.close_mesh()}});
    return graph;
}

SceneGraph read_solids(std::string_view text) {
    SceneGraph graph;
    Tokenizer tokens(text);
    std::optional<std::string> solid;
    std::vector<std::uint32_t> corners;
    while (tokens.next_line()) {
        const std::string keyword = lower_case(tokens.token());
        if (keyword == "vertex" && solid) {
            corners.push_back(static_cast<std::uint32_t>(graph.vertices.size()));
            graph.vertices.push_back(tokens.point());
        } else if (keyword == "endloop" || keyword == "endfacet") {
            if (keyword == "endloop" && corners.size() < 3) tokens.refuse("a facet has fewer than three vertices");
            triangulate(graph.vertices, corners, graph.faces);
            corners.clear();
        } else if (keyword == "solid" && !solid) {
            solid = tokens.rest();
        } else if (keyword == "endsolid" && solid && corners.empty()) {
            kInstances.check(graph.nodes.size() + 1);
            graph.nodes.push_back({.name = *std::exchange(solid, std::nullopt),
                                   .meshes = {graph.close_mesh()},
                                   .position = std::nullopt});
        } else if (!keyword.empty() && keyword != "facet" && keyword != "outer" && keyword != "color") {
            tokens.refuse(excerpt(keyword) + " is out of place, so the file is damaged or cut short");
        }
    }
    if (solid) refuse("'endsolid' is missing, so the file is cut short");
    return graph;
}

}  // namespace

SceneGraph read_stl(std::string bytes) {
    // Binary files may start with `solid` too, so the size decides.
    const std::size_t size = bytes.size();
    const std::uint32_t count = size >= kHeaderBytes ? load<std::uint32_t>(bytes.data() + 80) : 0;
    const std::uint64_t needed = kHeaderBytes + std::uint64_t{count} * kTriangleBytes;
    // Some writers pad the end.
    if (size >= needed && size < needed + kTriangleBytes) return read_binary(bytes, count);

    // The first letter of `solid` follows any byte order mark, blanks, and the zero half of a UTF-16 unit.
    using namespace std::string_view_literals;
    const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF\xFE\xFF\0 \t\n\v\f\r"sv);
    if (first != std::string::npos && (bytes[first] == 's' || bytes[first] == 'S')) {
        const std::string text = decode_text(std::move(bytes));
        Tokenizer tokens(text);
        if (text.find('\0') == std::string::npos && tokens.next_line() && lower_case(tokens.token()) == "solid") {
            return read_solids(text);
        }
    }
    refuse(fmt::format("the file is cut short or is no STL: it has {} bytes, and its {} triangles need {}", size, count,
                       needed));
}

}  // namespace navbake::scene
