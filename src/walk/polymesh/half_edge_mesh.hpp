#pragma once

#include "support/lists.hpp"
#include "walk/polymesh/triangulation.hpp"

namespace navbake::walk {

/// The polygons of one layer region as rings of half-edges, counter-clockwise. Every point lies on the boundary.
class HalfEdgeMesh {
public:
    /// Takes the triangles that can be reached from the edges `waiting` without crossing a fixed edge. The
    /// triangulation's points from `first_point` on are `corners`.
    HalfEdgeMesh(const Triangulation& triangles, std::vector<std::uint32_t> waiting, std::vector<Point> corners,
                 std::uint32_t first_point);

    std::vector<Point> points;

    /// False if the contours did not enclose the triangles, which then reach the points before `first_point`.
    [[nodiscard]] bool is_enclosed() const;

    /// An edge keeps its number. New edges are appended, and those that have gone are not in use.
    [[nodiscard]] std::uint32_t edge_count() const { return std::uint32_t(edges_.size()); }
    [[nodiscard]] bool is_diagonal(std::uint32_t edge) const { return next(edge) != kNone && twin(edge) != kNone; }
    [[nodiscard]] Point at(std::uint32_t edge) const { return points[edges_[edge].start]; }
    [[nodiscard]] std::uint32_t next(std::uint32_t edge) const { return edges_[edge].next; }
    [[nodiscard]] std::uint32_t previous(std::uint32_t edge) const { return edges_[edge].previous; }
    /// `kNone` on the boundary.
    [[nodiscard]] std::uint32_t twin(std::uint32_t edge) const { return edges_[edge].twin; }

    /// A wall may be split. The rest of the boundary has to match what lies beyond it.
    [[nodiscard]] bool is_wall(std::uint32_t edge) const { return edges_[edge].is_wall; }
    void mark_wall(std::uint32_t edge) { edges_[edge].is_wall = true; }

    template <class Visit>
    void for_each_edge(std::uint32_t first, Visit&& visit) const {
        std::uint32_t edge = first;
        do {
            visit(edge);
        } while ((edge = next(edge)) != first);
    }
    [[nodiscard]] std::size_t corner_count(std::uint32_t first) const;

    /// Joins the polygons on either side.
    void remove_diagonal(std::uint32_t edge);
    /// Cuts a polygon between the starts of two of its edges. Returns the new edge that leaves the start of `from`.
    std::uint32_t add_diagonal(std::uint32_t from, std::uint32_t to);
    /// Returns the half that leaves the new point.
    std::uint32_t split_wall(std::uint32_t edge, Point point);

    [[nodiscard]] Lists<std::uint32_t> polygons() const;

private:
    struct HalfEdge {
        /// An edge without a `next` is not in use.
        std::uint32_t start = 0, next = kNone, previous = kNone, twin = kNone;
        bool is_wall = false;
    };

    void chain(std::uint32_t from, std::uint32_t to);

    std::vector<HalfEdge> edges_;
};

/// Where three polygons meet at the only reflex corner of their outline, cuts them into two.
void merge_fans(HalfEdgeMesh& mesh);

/// Moves the diagonals of long, thin polygons, where another cut leaves as many polygons and plumper ones.
void recut_slivers(HalfEdgeMesh& mesh);

}  // namespace navbake::walk
