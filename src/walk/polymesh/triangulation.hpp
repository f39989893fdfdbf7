#pragma once

#include <span>

#include "walk/grid.hpp"

namespace navbake::walk {

/// A constrained Delaunay triangulation of points seen from above, kept by edge flips. Its decisions are exact for
/// whole coordinates that differ by less than 2^25. Heights are carried along and play no part.
///
/// Triangle t has the half-edges 3t, 3t + 1 and 3t + 2, counter-clockwise.
class Triangulation {
public:
    /// Starts from a convex polygon, counter-clockwise, whose corners become the first points.
    explicit Triangulation(std::span<const Vec3> polygon);

    /// Adds a point that lies strictly inside the polygon and is not there yet. The search starts at the last one.
    std::uint32_t insert(Vec3 point);
    /// Adds a point on the polygon's boundary, between the points `from` and `to`, which follow one another there.
    std::uint32_t insert_on_boundary(std::uint32_t from, std::uint32_t to, Vec3 point);

    /// Makes an edge between two points and fixes it. It must not cross a fixed edge or pass through a point.
    /// Returns whether that was so. Call `legalize_all` after the last.
    [[nodiscard]] bool constrain(std::uint32_t from, std::uint32_t to);
    void legalize_all();

    [[nodiscard]] std::uint32_t edge_count() const { return std::uint32_t(edges_.size()); }
    [[nodiscard]] std::span<const Vec3> points() const { return points_; }
    [[nodiscard]] std::uint32_t start(std::uint32_t edge) const { return edges_[edge].start; }
    /// The opposite half-edge, in the neighbouring triangle, or `kNone` on the boundary.
    [[nodiscard]] std::uint32_t twin(std::uint32_t edge) const { return edges_[edge].twin; }
    [[nodiscard]] bool is_fixed(std::uint32_t edge) const { return edges_[edge].is_fixed; }
    /// `kNone` if the points are not joined.
    [[nodiscard]] std::uint32_t find_edge(std::uint32_t from, std::uint32_t to) const;

    static constexpr std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static constexpr std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    /// Calls `visit` for each edge that starts at a point, until it returns true. Returns that edge, or `kNone`.
    template <class Visit>
    std::uint32_t find_around(std::uint32_t point, Visit&& visit) const {
        const std::uint32_t first = leaving_[point];
        std::uint32_t edge = first;
        do {
            if (visit(edge)) return edge;
            edge = twin(previous(edge));
        } while (edge != first && edge != kNone);
        if (edge == first) return kNone;
        for (edge = first; twin(edge) != kNone;) {
            edge = next(twin(edge));
            if (visit(edge)) return edge;
        }
        return kNone;
    }

private:
    struct HalfEdge {
        std::uint32_t start = 0, twin = kNone;
        bool is_fixed = false;
    };

    [[nodiscard]] Vec3 at(std::uint32_t edge) const { return points_[edges_[edge].start]; }
    [[nodiscard]] bool can_flip(std::uint32_t edge) const;

    std::uint32_t add_point(Vec3 point);
    std::uint32_t add_triangle();
    /// Writes a triangle, and points the twins of its edges back at it.
    void set(std::uint32_t first_edge, HalfEdge a, HalfEdge b, HalfEdge c);
    void split_triangle(std::uint32_t edge, std::uint32_t point);
    void split_edge(std::uint32_t edge, std::uint32_t point);
    /// Returns an edge of the new edge.
    std::uint32_t flip(std::uint32_t edge);
    void legalize();

    std::vector<Vec3> points_;
    /// For each point, an edge that starts there.
    std::vector<std::uint32_t> leaving_;
    std::vector<HalfEdge> edges_;
    /// Edges that may not be Delaunay.
    std::vector<std::uint32_t> unchecked_;
};

}  // namespace navbake::walk
