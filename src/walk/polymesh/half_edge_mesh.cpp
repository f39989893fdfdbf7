#include "walk/polymesh/half_edge_mesh.hpp"

namespace navbake::walk {

HalfEdgeMesh::HalfEdgeMesh(const Triangulation& triangles, std::vector<std::uint32_t> waiting,
                           std::vector<Point> corners, std::uint32_t first_point)
    : points(std::move(corners)), edges_(triangles.edge_count()) {
    while (!waiting.empty()) {
        std::uint32_t edge = waiting.back();
        waiting.pop_back();
        for (; edges_[edge].next == kNone; edge = Triangulation::next(edge)) {
            const std::uint32_t twin = triangles.is_fixed(edge) ? kNone : triangles.twin(edge);
            edges_[edge] = {.start = triangles.start(edge) - first_point,
                            .next = Triangulation::next(edge),
                            .previous = Triangulation::previous(edge),
                            .twin = twin};
            if (twin != kNone) waiting.push_back(twin);
        }
    }
}

bool HalfEdgeMesh::is_enclosed() const {
    return std::ranges::all_of(edges_, [&](const HalfEdge& edge) { return edge.start < points.size(); });
}

std::size_t HalfEdgeMesh::corner_count(std::uint32_t first) const {
    std::size_t count = 0;
    for_each_edge(first, [&](std::uint32_t) { ++count; });
    return count;
}

void HalfEdgeMesh::chain(std::uint32_t from, std::uint32_t to) {
    edges_[from].next = to;
    edges_[to].previous = from;
}

void HalfEdgeMesh::remove_diagonal(std::uint32_t edge) {
    const HalfEdge a = edges_[edge], b = edges_[a.twin];
    chain(a.previous, b.next);
    chain(b.previous, a.next);
    edges_[edge].next = edges_[a.twin].next = kNone;
}

std::uint32_t HalfEdgeMesh::add_diagonal(std::uint32_t from, std::uint32_t to) {
    const std::uint32_t closing = edge_count(), opening = closing + 1;
    const std::uint32_t before_from = previous(from), before_to = previous(to);
    edges_.push_back({.start = edges_[to].start, .twin = opening});
    edges_.push_back({.start = edges_[from].start, .twin = closing});
    chain(before_to, closing);
    chain(closing, from);
    chain(before_from, opening);
    chain(opening, to);
    return opening;
}

std::uint32_t HalfEdgeMesh::split_wall(std::uint32_t edge, Point point) {
    const std::uint32_t half = edge_count();
    edges_.push_back({.start = std::uint32_t(points.size()), .is_wall = true});
    points.push_back(point);
    chain(half, next(edge));
    chain(edge, half);
    return half;
}

Lists<std::uint32_t> HalfEdgeMesh::polygons() const {
    Lists<std::uint32_t> result;
    std::vector<bool> done(edges_.size());
    for (std::uint32_t first = 0; first < edges_.size(); ++first) {
        if (next(first) == kNone || done[first]) continue;
        for_each_edge(first, [&](std::uint32_t edge) {
            done[edge] = true;
            result.items.push_back(edges_[edge].start);
        });
        result.close();
    }
    return result;
}

}  // namespace navbake::walk
