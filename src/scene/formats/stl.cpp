// STL, binary and text. Assimp would take a text file that is cut short for a whole one.

#include <fmt/core.h>

#include <utility>

#include "scene/formats/formats.hpp"
#include "scene/formats/scalars.hpp"
#include "scene/formats/words.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

constexpr std::size_t kHeaderBytes = 84, kTriangleBytes = 50;

Model read_binary(std::string_view bytes, std::uint32_t count) {
    kTriangles.check(count);
    Model model;
    model.vertices.reserve(std::size_t{3} * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        // The normal comes first.
        const char* at = bytes.data() + kHeaderBytes + i * kTriangleBytes + 12;
        for (int corner = 0; corner < 3; ++corner, at += 12) {
            model.vertices.push_back({load<float>(at), load<float>(at + 4), load<float>(at + 8)});
        }
        model.faces.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    model.nodes.push_back({.meshes = {model.close_mesh()}});
    return model;
}

Model read_solids(std::string_view text) {
    Model model;
    Words words(text);
    std::optional<std::string> solid;
    std::vector<std::uint32_t> corners;
    while (words.next_line()) {
        const std::string keyword = lower_case(words.word());
        if (keyword == "vertex" && solid) {
            corners.push_back(static_cast<std::uint32_t>(model.vertices.size()));
            model.vertices.push_back(words.point());
        } else if (keyword == "endloop" || keyword == "endfacet") {
            if (keyword == "endloop" && corners.size() < 3) words.refuse("a facet has fewer than three vertices");
            triangulate(model.vertices, corners, model.faces);
            corners.clear();
        } else if (keyword == "solid" && !solid) {
            solid = words.rest();
        } else if (keyword == "endsolid" && solid && corners.empty()) {
            kInstances.check(model.nodes.size() + 1);
            model.nodes.push_back(
                {.name = *std::exchange(solid, std::nullopt), .meshes = {model.close_mesh()}, .spot = std::nullopt});
        } else if (!keyword.empty() && keyword != "facet" && keyword != "outer" && keyword != "color") {
            words.refuse(excerpt(keyword) + " is out of place, so the file is damaged or cut short");
        }
    }
    if (solid) refuse("'endsolid' is missing, so the file is cut short");
    return model;
}

}  // namespace

Model read_stl(std::string bytes) {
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
        Words words(text);
        if (text.find('\0') == std::string::npos && words.next_line() && lower_case(words.word()) == "solid") {
            return read_solids(text);
        }
    }
    refuse(fmt::format("the file is cut short or is no STL: it has {} bytes, and its {} triangles need {}", size, count,
                       needed));
}

}  // namespace navbake::scene
