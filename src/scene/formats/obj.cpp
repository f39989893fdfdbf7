// Wavefront OBJ. Pieces of the text are parsed side by side, then joined in order.

#include <fmt/core.h>

#include <exception>
#include <map>
#include <utility>

#include "scene/formats/formats.hpp"
#include "scene/formats/words.hpp"
#include "scene/limits.hpp"
#include "scene/triangulate.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

constexpr std::size_t kPieceBytes = 1 << 18;

/// An `o`, `g` or `usemtl` line, with how much came before it.
struct Label {
    char kind = 0;
    std::string_view name;
    std::size_t vertex = 0, triangle = 0, loose_corner = 0;
};

struct Piece {
    std::size_t begin = 0, end = 0;
    std::size_t first_vertex = 0, vertex_count = 0;
    std::size_t first_triangle = 0, triangle_count = 0;
    Lists<std::uint32_t> faces;
    /// The corners of lines and points.
    std::vector<std::uint32_t> loose_corners;
    std::vector<Label> labels;
    std::exception_ptr failure;
};

/// A backslash at the end of a line continues it.
void join_continued_lines(std::string& text) {
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        const std::size_t end = text.find_first_not_of(" \t", at + 1);
        if (end == std::string::npos || text[end] != '\n') continue;
        // Comments and names end in a backslash when they hold a Windows folder, and then a statement follows.
        const std::size_t next = text.find_first_not_of(" \t", end + 1);
        if (next != std::string::npos && std::string_view("0123456789+-.").find(text[next]) != std::string::npos) {
            text[at] = text[end] = ' ';
        }
    }
}

std::vector<Piece> cut_into_pieces(std::string_view text) {
    std::vector<Piece> pieces;
    for (std::size_t begin = 0; begin < text.size(); begin = pieces.back().end) {
        pieces.push_back({begin, std::min(text.find('\n', begin + kPieceBytes), text.size() - 1) + 1});
    }
    return pieces;
}

/// Runs `task` on all pieces. Of several errors, it throws the first in the file.
template <class Task>
void for_each_piece(std::vector<Piece>& pieces, const Task& task) {
    parallel_for(pieces.size(), [&](std::size_t index) {
        try {
            task(pieces[index]);
        } catch (const Error&) {
            pieces[index].failure = std::current_exception();
        }
    });
    for (const Piece& piece : pieces) {
        if (piece.failure) std::rethrow_exception(piece.failure);
    }
}

std::size_t count_vertices(Words words) {
    std::size_t count = 0;
    while (words.next_line()) count += words.word() == "v" ? 1 : 0;
    return count;
}

void read_corners(Words& words, std::int64_t vertices_so_far, std::int64_t vertex_count,
                  std::vector<std::uint32_t>& corners) {
    while (words.more()) {
        const std::int64_t written = words.leading_integer();
        const std::int64_t index = written < 0 ? vertices_so_far + written : written - 1;
        if (index < 0 || index >= vertex_count) {
            words.refuse(fmt::format("there is no vertex {} among the {} in the file", written, vertex_count));
        }
        corners.push_back(static_cast<std::uint32_t>(index));
    }
}

/// Skipping a line that was meant as a vertex would shift every later index.
void check_unused_statement(const Words& words, std::string_view keyword) {
    if (keyword == "surf") words.refuse("free-form surfaces are not read", "export them as polygons");
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    const bool is_word = keyword == "curv2" || std::all_of(keyword.begin(), keyword.end(), is_plain);
    if (!is_word || keyword == "V" || keyword == "F") words.refuse(excerpt(keyword) + " is no OBJ statement");
}

void parse(std::string_view text, Piece& piece, std::span<Vec3> vertices) {
    Words words(text, piece.begin, piece.end);
    std::size_t next_vertex = piece.first_vertex;
    while (words.next_line()) {
        const std::string_view keyword = words.word();
        if (keyword == "v") {
            vertices[next_vertex++] = words.point();
        } else if (keyword == "f" || keyword == "fo") {
            read_corners(words, next_vertex, vertices.size(), piece.faces.items);
            const std::size_t corners = piece.faces.items.size() - piece.faces.starts.back();
            if (corners < 3 && !Words(words).next_line() && piece.end == text.size() && !text.ends_with('\n')) {
                words.refuse("the last face is incomplete, so the file seems cut short");
            }
            piece.faces.close();
            piece.triangle_count += std::max<std::size_t>(corners, 2) - 2;
        } else if (keyword == "l" || keyword == "p") {
            read_corners(words, next_vertex, vertices.size(), piece.loose_corners);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            piece.labels.push_back(
                {keyword[0], words.rest(), next_vertex, piece.triangle_count, piece.loose_corners.size()});
        } else if (keyword != "vt" && keyword != "vn") {
            check_unused_statement(words, keyword);
        }
    }
}

/// Turns the labels into nodes: objects, with their groups as children.
class Outline {
public:
    Outline(Model& model, std::span<const std::uint32_t> loose_corners)
        : model_(model), loose_corners_(loose_corners) {}

    /// Gives what lies between the last label and `next` to the current node.
    void advance_to(const Label& next) {
        const Label last = std::exchange(last_, next);
        if (next.triangle > last.triangle) {
            if (node_ == Node::kNoParent) node_ = add_node({}, Node::kNoParent);
            kInstances.check(model_.meshes.size());
            model_.nodes[node_].meshes.push_back(static_cast<std::uint32_t>(model_.meshes.size()));
            model_.meshes.push_back({static_cast<std::uint32_t>(last.triangle),
                                     static_cast<std::uint32_t>(next.triangle - last.triangle),
                                     std::string(material_)});
        } else if (node_ != Node::kNoParent) {
            // OBJ has no empty nodes, so a marker is a point, a line or a bare vertex.
            Box box;
            for (auto i = last.loose_corner; i < next.loose_corner; ++i) box.add(model_.vertices[loose_corners_[i]]);
            if (box.empty()) {
                for (auto i = last.vertex; i < next.vertex; ++i) box.add(model_.vertices[i]);
            }
            if (!box.empty()) model_.nodes[node_].spot = box.centre();
        }
    }

    void apply(const Label& label) {
        advance_to(label);
        if (label.kind == 'o') {
            // Objects that share a name are still apart, while a group may be taken up again.
            object_ = node_ = add_node(label.name, Node::kNoParent);
            groups_.clear();
        } else if (label.kind == 'g') {
            const auto [group, is_new] = groups_.try_emplace(label.name);
            if (is_new) group->second = add_group(label.name);
            node_ = group->second;
        } else {
            material_ = label.name;
        }
    }

private:
    std::uint32_t add_node(std::string_view name, std::uint32_t parent) {
        kInstances.check(model_.nodes.size() + 1);
        model_.nodes.push_back({.name = std::string(name), .parent = parent, .spot = std::nullopt});
        return static_cast<std::uint32_t>(model_.nodes.size() - 1);
    }

    /// A `g` line may list several groups.
    std::uint32_t add_group(std::string_view names) {
        const std::uint32_t index = add_node(names, object_);
        Words words(names);
        words.next_line();
        while (words.more()) {
            if (const std::string_view name = words.word(); name != names)
                model_.nodes[index].aliases.emplace_back(name);
        }
        return index;
    }

    Model& model_;
    std::span<const std::uint32_t> loose_corners_;
    std::map<std::string_view, std::uint32_t> groups_;
    std::uint32_t object_ = Node::kNoParent, node_ = Node::kNoParent;
    std::string_view material_;
    Label last_;
};

/// OBJ has no counts and no end mark. What gives a cut away is vertices whose faces never came.
void warn_if_cut_short(Model& model, std::span<const std::uint32_t> loose_corners, bool ends_its_last_line) {
    std::vector<std::uint8_t> used(model.vertices.size());
    for (const Face& face : model.faces) used[face[0]] = used[face[1]] = used[face[2]] = 1;
    for (const std::uint32_t corner : loose_corners) used[corner] = 1;
    const std::size_t unused = std::count(used.begin(), used.end(), 0);
    const std::size_t unused_at_end = std::find(used.rbegin(), used.rend(), 1) - used.rbegin();
    // A few loose vertices at the end of a whole line are markers or dirt.
    if (unused_at_end > 8 || (!ends_its_last_line && (unused_at_end > 1 || unused > 8))) {
        model.warnings.push_back({fmt::format(
            "{} vertices belong to no face, so the file may be cut short; export it again, without loose vertices",
            unused)});
    }
}

}  // namespace

Model read_obj(std::string bytes) {
    std::string text = decode_text(std::move(bytes));
    join_continued_lines(text);
    std::vector<Piece> pieces = cut_into_pieces(text);
    Model model;

    // Counting first lets each piece resolve relative indices and write its vertices in place.
    for_each_piece(pieces, [&](Piece& p) { p.vertex_count = count_vertices(Words(text, p.begin, p.end)); });
    std::size_t vertex_count = 0;
    for (Piece& piece : pieces) piece.first_vertex = std::exchange(vertex_count, vertex_count + piece.vertex_count);
    kVertices.check(vertex_count);
    model.vertices.resize(vertex_count);
    for_each_piece(pieces, [&](Piece& piece) { parse(text, piece, model.vertices); });

    std::size_t triangle_count = 0;
    for (Piece& p : pieces) p.first_triangle = std::exchange(triangle_count, triangle_count + p.triangle_count);
    kTriangles.check(triangle_count);
    model.faces.resize(triangle_count);
    for_each_piece(pieces, [&](const Piece& piece) {
        std::vector<Face> faces;
        faces.reserve(piece.triangle_count);
        for (std::size_t i = 0; i < piece.faces.size(); ++i) triangulate(model.vertices, piece.faces[i], faces);
        std::copy(faces.begin(), faces.end(), model.faces.begin() + piece.first_triangle);
    });

    std::vector<std::uint32_t> loose_corners;
    for (Piece& piece : pieces) {
        for (Label& label : piece.labels) {
            label.triangle += piece.first_triangle;
            label.loose_corner += loose_corners.size();
        }
        loose_corners.insert(loose_corners.end(), piece.loose_corners.begin(), piece.loose_corners.end());
    }
    Outline outline(model, loose_corners);
    for (const Piece& piece : pieces) {
        for (const Label& label : piece.labels) outline.apply(label);
    }
    outline.advance_to({0, {}, vertex_count, triangle_count, loose_corners.size()});
    warn_if_cut_short(model, loose_corners, text.ends_with('\n'));
    return model;
}

}  // namespace navbake::scene
