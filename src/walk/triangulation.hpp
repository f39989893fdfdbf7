#pragma once

#include <span>
#include <vector>

#include "walk/grid.hpp"

namespace navbake::walk {

/// A constrained Delaunay triangulation of points seen from above, kept by edge flips. Its decisions are exact for
/// whole coordinates that differ by less than 2^25. Heights are carried along and play no part.
///
/// Triangle t has the sides 3t, 3t + 1 and 3t + 2, counter-clockwise.
class Triangulation {
public:
    /// Starts from a convex polygon, counter-clockwise, whose corners become the first points.
    explicit Triangulation(std::span<const Vec3> polygon);

    /// Adds a point that lies strictly inside the polygon and is not there yet. The search starts at the last one.
    std::uint32_t insert(Vec3 point);
    /// Adds a point on the polygon's rim, between the points `from` and `to`, which follow one another there.
    std::uint32_t insert_on_rim(std::uint32_t from, std::uint32_t to, Vec3 point);

    /// Makes an edge between two points and fixes it. It must not cross a fixed edge or pass through a point.
    /// Returns whether that was so. Call `relax` after the last.
    [[nodiscard]] bool constrain(std::uint32_t from, std::uint32_t to);
    void relax();

    [[nodiscard]] std::uint32_t side_count() const { return std::uint32_t(sides_.size()); }
    [[nodiscard]] std::span<const Vec3> points() const { return points_; }
    [[nodiscard]] std::uint32_t start(std::uint32_t side) const { return sides_[side].start; }
    /// The same edge in the neighbouring triangle, or `kNone` on the rim.
    [[nodiscard]] std::uint32_t twin(std::uint32_t side) const { return sides_[side].twin; }
    [[nodiscard]] bool is_fixed(std::uint32_t side) const { return sides_[side].is_fixed; }
    /// `kNone` if the points are not joined.
    [[nodiscard]] std::uint32_t find_side(std::uint32_t from, std::uint32_t to) const;

    static constexpr std::uint32_t next(std::uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }
    static constexpr std::uint32_t previous(std::uint32_t side) { return side % 3 == 0 ? side + 2 : side - 1; }

    /// Calls `visit` for each side that starts at a point, until it returns true. Returns that side, or `kNone`.
    template <class Visit>
    std::uint32_t find_around(std::uint32_t point, Visit&& visit) const {
        const std::uint32_t first = leaving_[point];
        std::uint32_t side = first;
        do {
            if (visit(side)) return side;
            side = twin(previous(side));
        } while (side != first && side != kNone);
        if (side == first) return kNone;
        for (side = first; twin(side) != kNone;) {
            if (visit(side = next(twin(side)))) return side;
        }
        return kNone;
    }

private:
    struct Side {
        std::uint32_t start = 0, twin = kNone;
        bool is_fixed = false;
    };

    [[nodiscard]] Vec3 at(std::uint32_t side) const { return points_[sides_[side].start]; }
    [[nodiscard]] bool can_flip(std::uint32_t side) const;

    std::uint32_t add_point(Vec3 point);
    std::uint32_t add_triangle();
    /// Writes a triangle, and points the twins of its sides back at it.
    void set(std::uint32_t first_side, Side a, Side b, Side c);
    void split_triangle(std::uint32_t side, std::uint32_t point);
    void split_edge(std::uint32_t side, std::uint32_t point);
    /// Returns a side of the new edge.
    std::uint32_t flip(std::uint32_t side);
    void flip_suspects();

    std::vector<Vec3> points_;
    /// For each point, a side that starts there.
    std::vector<std::uint32_t> leaving_;
    std::vector<Side> sides_;
    /// Sides that may not be Delaunay.
    std::vector<std::uint32_t> suspects_;
};

}  // namespace navbake::walk
