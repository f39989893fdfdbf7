// Wavefront OBJ. Chunks of the text are parsed in parallel, then joined in order.

#include <fmt/core.h>

#include <exception>
#include <map>
#include <utility>

#include "scene/formats/formats.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/names.hpp"
#include "scene/triangulate.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

constexpr std::size_t kChunkBytes = 1 << 18;

/// An `o`, `g` or `usemtl` line, with how much came before it.
struct NameStatement {
    char kind = 0;
    std::string_view name;
    std::size_t vertex = 0, triangle = 0, loose_corner = 0;
};

struct Chunk {
    std::size_t begin = 0, end = 0;
    std::size_t first_vertex = 0, vertex_count = 0;
    std::size_t first_triangle = 0, triangle_count = 0;
    Lists<std::uint32_t> faces;
    /// The corners of lines and points.
    std::vector<std::uint32_t> loose_corners;
    std::vector<NameStatement> names;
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

std::vector<Chunk> split_into_chunks(std::string_view text) {
    std::vector<Chunk> chunks;
    for (std::size_t begin = 0; begin < text.size(); begin = chunks.back().end) {
        chunks.push_back({.begin = begin, .end = std::min(text.find('\n', begin + kChunkBytes), text.size() - 1) + 1});
    }
    return chunks;
}

/// Runs `task` on all chunks. Of several errors, it throws the first in the file.
template <class Task>
void for_each_chunk(std::vector<Chunk>& chunks, const Task& task) {
    parallel_for(chunks.size(), [&](std::size_t index) {
        try {
            task(chunks[index]);
        } catch (const Error&) {
            chunks[index].failure = std::current_exception();
        }
    });
    for (const Chunk& chunk : chunks) {
        if (chunk.failure) std::rethrow_exception(chunk.failure);
    }
}

std::size_t count_vertices(Tokenizer tokens) {
    std::size_t count = 0;
    while (tokens.next_line()) count += tokens.token() == "v" ? 1 : 0;
    return count;
}

void read_corners(Tokenizer& tokens, std::int64_t vertices_so_far, std::int64_t vertex_count,
                  std::vector<std::uint32_t>& corners) {
    while (tokens.more()) {
        const std::int64_t written = tokens.integer('/');
        const std::int64_t index = written < 0 ? vertices_so_far + written : written - 1;
        if (index < 0 || index >= vertex_count) {
            tokens.refuse(fmt::format("there is no vertex {} among the {} in the file", written, vertex_count));
        }
        corners.push_back(static_cast<std::uint32_t>(index));
    }
}

/// Skipping a line that was meant as a vertex would shift every later index.
void check_unused_statement(const Tokenizer& tokens, std::string_view keyword) {
    if (keyword == "surf") tokens.refuse("free-form surfaces are not read", "export them as polygons");
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    const bool is_word = keyword == "curv2" || std::all_of(keyword.begin(), keyword.end(), is_plain);
    if (!is_word || keyword == "V" || keyword == "F") tokens.refuse(excerpt(keyword) + " is no OBJ statement");
}

void parse(std::string_view text, Chunk& chunk, std::span<Vec3> vertices) {
    Tokenizer tokens(text, chunk.begin, chunk.end);
    std::size_t next_vertex = chunk.first_vertex;
    while (tokens.next_line()) {
        const std::string_view keyword = tokens.token();
        if (keyword == "v") {
            vertices[next_vertex++] = tokens.point();
        } else if (keyword == "f" || keyword == "fo") {
            read_corners(tokens, next_vertex, vertices.size(), chunk.faces.items);
            const std::size_t corners = chunk.faces.items.size() - chunk.faces.starts.back();
            if (corners < 3 && !Tokenizer(tokens).next_line() && chunk.end == text.size() && !text.ends_with('\n')) {
                tokens.refuse("the last face is incomplete, so the file seems cut short");
            }
            chunk.faces.close();
            chunk.triangle_count += std::max<std::size_t>(corners, 2) - 2;
        } else if (keyword == "l" || keyword == "p") {
            read_corners(tokens, next_vertex, vertices.size(), chunk.loose_corners);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            chunk.names.push_back({.kind = keyword[0],
                                   .name = tokens.rest(),
                                   .vertex = next_vertex,
                                   .triangle = chunk.triangle_count,
                                   .loose_corner = chunk.loose_corners.size()});
        } else if (keyword != "vt" && keyword != "vn") {
            check_unused_statement(tokens, keyword);
        }
    }
}

/// Turns the name statements into nodes: objects, with their groups as children.
class NodeBuilder {
public:
    NodeBuilder(SceneGraph& graph, const std::vector<std::uint32_t>& loose_corners)
        : graph_(graph), loose_corners_(loose_corners), is_used_(graph.vertices.size()) {
        for (const IndexedTriangle& face : graph.faces) {
            for (const std::uint32_t corner : face) is_used_[corner] = 1;
        }
    }

    /// For each vertex, whether it belongs to a face, a line, a point or a marker.
    [[nodiscard]] std::span<const std::uint8_t> used_vertices() const { return is_used_; }

    /// Gives what lies between the last name statement and `next` to the current node.
    void advance_to(const NameStatement& next) {
        const NameStatement last = std::exchange(last_, next);
        if (next.triangle > last.triangle) {
            if (node_ == SceneNode::kNoParent) node_ = add_node({}, SceneNode::kNoParent);
            kInstances.check(graph_.meshes.size());
            graph_.nodes[node_].meshes.push_back(graph_.close_mesh(std::string(material_), next.triangle));
        } else if (node_ != SceneNode::kNoParent) {
            locate_marker(last, next);
        }
        for (auto i = last.loose_corner; i < next.loose_corner; ++i) is_used_[loose_corners_[i]] = 1;
    }

    void apply(const NameStatement& statement) {
        advance_to(statement);
        if (statement.kind == 'o') {
            // Objects that share a name are still apart, while a group may be taken up again.
            object_ = node_ = add_node(statement.name, SceneNode::kNoParent);
            groups_.clear();
        } else if (statement.kind == 'g') {
            const auto [group, is_new] = groups_.try_emplace(statement.name);
            if (is_new) group->second = add_group(statement.name);
            node_ = group->second;
        } else {
            material_ = statement.name;
        }
    }

private:
    /// OBJ has no empty nodes, so a marker is a point, a line or bare vertices.
    void locate_marker(const NameStatement& last, const NameStatement& next) {
        SceneNode& node = graph_.nodes[node_];
        Box box;
        for (auto i = last.loose_corner; i < next.loose_corner; ++i) box.add(graph_.vertices[loose_corners_[i]]);
        if (box.empty() && next.vertex > last.vertex) {
            const std::span is_used = std::span(is_used_).subspan(last.vertex, next.vertex - last.vertex);
            // Some exporters write the vertices of the next group before its name.
            const auto bare = std::ranges::count(is_used, 0);
            for (std::size_t i = 0; i < is_used.size(); ++i) {
                if (is_used[i] == 0 || bare == 0) box.add(graph_.vertices[last.vertex + i]);
            }
            const Role role = meaning_of(node).role;
            if (bare == 1 || role == Role::seed || is_link_end(role)) std::ranges::fill(is_used, 1);
        }
        if (!box.empty()) node.position = box.centre();
    }

    std::uint32_t add_node(std::string_view name, std::uint32_t parent) {
        kInstances.check(graph_.nodes.size() + 1);
        graph_.nodes.push_back({.name = std::string(name), .parent = parent, .position = std::nullopt});
        return static_cast<std::uint32_t>(graph_.nodes.size() - 1);
    }

    /// A `g` line may list several groups.
    std::uint32_t add_group(std::string_view names) {
        const std::uint32_t index = add_node(names, object_);
        Tokenizer tokens(names);
        tokens.next_line();
        while (tokens.more()) {
            if (const std::string_view name = tokens.token(); name != names)
                graph_.nodes[index].aliases.emplace_back(name);
        }
        return index;
    }

    SceneGraph& graph_;
    const std::vector<std::uint32_t>& loose_corners_;
    std::vector<std::uint8_t> is_used_;
    std::map<std::string_view, std::uint32_t> groups_;
    std::uint32_t object_ = SceneNode::kNoParent, node_ = SceneNode::kNoParent;
    std::string_view material_;
    NameStatement last_;
};

/// OBJ has no counts and no end mark. Vertices without faces are the only sign of truncation.
void warn_if_cut_short(SceneGraph& graph, std::span<const std::uint8_t> used, bool ends_its_last_line) {
    const std::size_t unused = std::count(used.begin(), used.end(), 0);
    const std::size_t unused_at_end = std::find(used.rbegin(), used.rend(), 1) - used.rbegin();
    // A few loose vertices at the end of a whole line are markers or leftovers.
    if (unused_at_end > 8 || (!ends_its_last_line && (unused_at_end > 1 || unused > 8))) {
        graph.warnings.push_back({fmt::format(
            "{} vertices belong to no face, so the file may be cut short; export it again, without loose vertices",
            unused)});
    }
}

}  // namespace

SceneGraph read_obj(std::string bytes) {
    std::string text = decode_text(std::move(bytes));
    join_continued_lines(text);
    std::vector<Chunk> chunks = split_into_chunks(text);
    SceneGraph graph;

    // Counting first lets each chunk resolve relative indices and write its vertices in place.
    for_each_chunk(chunks, [&](Chunk& p) { p.vertex_count = count_vertices(Tokenizer(text, p.begin, p.end)); });
    std::size_t vertex_count = 0;
    for (Chunk& chunk : chunks) chunk.first_vertex = std::exchange(vertex_count, vertex_count + chunk.vertex_count);
    kVertices.check(vertex_count);
    graph.vertices.resize(vertex_count);
    for_each_chunk(chunks, [&](Chunk& chunk) { parse(text, chunk, graph.vertices); });

    std::size_t triangle_count = 0;
    for (Chunk& p : chunks) p.first_triangle = std::exchange(triangle_count, triangle_count + p.triangle_count);
    kTriangles.check(triangle_count);
    graph.faces.resize(triangle_count);
    for_each_chunk(chunks, [&](const Chunk& chunk) {
        std::vector<IndexedTriangle> faces;
        faces.reserve(chunk.triangle_count);
        for (std::size_t i = 0; i < chunk.faces.size(); ++i) triangulate(graph.vertices, chunk.faces[i], faces);
        std::copy(faces.begin(), faces.end(), graph.faces.begin() + chunk.first_triangle);
    });

    std::vector<std::uint32_t> loose_corners;
    NodeBuilder builder(graph, loose_corners);
    for (const Chunk& chunk : chunks) {
        const std::size_t first_loose_corner = loose_corners.size();
        loose_corners.insert(loose_corners.end(), chunk.loose_corners.begin(), chunk.loose_corners.end());
        for (NameStatement statement : chunk.names) {
            statement.triangle += chunk.first_triangle;
            statement.loose_corner += first_loose_corner;
            builder.apply(statement);
        }
    }
    builder.advance_to({.vertex = vertex_count, .triangle = triangle_count, .loose_corner = loose_corners.size()});
    warn_if_cut_short(graph, builder.used_vertices(), text.ends_with('\n'));
    return graph;
}

}  // namespace navbake::scene
