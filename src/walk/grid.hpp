#pragma once
// The three grids of a ground bake. A tile is 64 x 64 cells, and a cell is 8 x 8 dots held in the bits of one word.
// A dot is usually a sixth of the agent's `cell`, so that the cells here are a third wider than that setting.
// Throughout this folder x and z are counted in dots and y in metres, unless a name or a comment says otherwise.

#include <bit>
#include <tuple>
#include <utility>

#include "format/types.hpp"

namespace navbake::walk {

constexpr int kCellDots = 8;
constexpr int kTileCells = 64;
constexpr int kTileDots = kTileCells * kCellDots;
constexpr std::uint32_t kNone = UINT32_MAX;

/// A corner of the dot grid. As a dot, cell or tile it names the one whose lowest corner it is.
struct Point {
    std::int32_t x = 0, z = 0;

    friend constexpr auto operator<=>(const Point&, const Point&) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Point operator*(Point a, int by) { return {a.x * by, a.z * by}; }
    friend constexpr Point min(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.z, b.z)}; }
    friend constexpr Point max(Point a, Point b) { return {std::max(a.x, b.x), std::max(a.z, b.z)}; }
};

/// Twice the triangle's area, exactly. Positive when `c` is left of `a` to `b`, seen from above.
constexpr std::int64_t turn(Point a, Point b, Point c) {
    return std::int64_t{b.z - a.z} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.z - a.z);
}
constexpr std::int64_t dot(Point a, Point b) { return std::int64_t{a.x} * b.x + std::int64_t{a.z} * b.z; }
constexpr Vec3 to_vec(Point p, double y = 0) { return {double(p.x), y, double(p.z)}; }
constexpr Point cell_of(Point dot) { return {dot.x >> 3, dot.z >> 3}; }
constexpr Point tile_of(Point dot) { return {dot.x >> 9, dot.z >> 9}; }

// These would otherwise be hidden by the overloads above.
using navbake::dot;
using navbake::to_vec;
using navbake::turn;

/// The dots of one cell: bit `8 * z + x`.
using Mask = std::uint64_t;
constexpr Mask kAllDots = ~Mask{0};

constexpr int bit_of(Point dot) { return (dot.z & 7) * 8 + (dot.x & 7); }
constexpr Point dot_of(int bit) { return {bit & 7, bit >> 3}; }
constexpr bool has(Mask mask, int bit) { return (mask >> bit & 1) != 0; }

template <class Visit>
constexpr void for_each_bit(Mask mask, Visit&& visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

/// The dots of row `z` from `first` to `last`, both of which may lie outside the cell.
constexpr Mask row_mask(int z, int first, int last) {
    const Mask from = Mask{0xFF} << std::clamp(first, 0, 8), up_to = Mask{0xFF} >> (7 - std::clamp(last, -1, 7));
    return (from & up_to) << (8 * z);
}

/// The four sides of a cell, counter-clockwise from above.
constexpr std::array<Point, 4> kSides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
constexpr std::array<Mask, 4> kSideDots{0x0101010101010101, 0xFF00000000000000, 0x8080808080808080, 0xFF};
constexpr int opposite(int side) { return side ^ 2; }

/// The dots whose neighbour towards `side` is one of `mask`, in the same cell.
constexpr Mask beside(Mask mask, int side) {
    return (side == 0 ? mask << 1 : side == 1 ? mask >> 8 : side == 2 ? mask >> 1 : mask << 8) & ~kSideDots[side];
}

/// The dots whose neighbour towards `side` is one of `mask`, which belongs to the next cell that way.
constexpr Mask across(Mask mask, int side) {
    return (side == 0 ? mask >> 7 : side == 1 ? mask << 56 : side == 2 ? mask << 7 : mask >> 56) & kSideDots[side];
}

/// A range of heights. The default one is empty.
struct Heights {
    double lo = kHuge, hi = -kHuge;

    constexpr void add(double y) {
        lo = std::min(lo, y);
        hi = std::max(hi, y);
    }
    constexpr void add(Heights other) {
        lo = std::min(lo, other.lo);
        hi = std::max(hi, other.hi);
    }
    [[nodiscard]] constexpr double size() const { return hi - lo; }
    [[nodiscard]] constexpr double clamp(double y) const { return std::min(std::max(y, lo), hi); }
    [[nodiscard]] constexpr bool overlaps(Heights other) const { return lo <= other.hi && other.lo <= hi; }

    /// The most and the least by which a height of one can differ from a height of the other.
    friend constexpr double spread(Heights a, Heights b) { return std::max(a.hi - b.lo, b.hi - a.lo); }
    friend constexpr double gap(Heights a, Heights b) { return std::max({a.lo - b.hi, b.lo - a.hi, 0.0}); }
};

/// An agent in the units of the grid.
struct Gait {
    explicit Gait(const Agent& agent);

    /// How many dots make the agent's `cell`.
    int resolution;
    /// The side of a dot, in metres.
    double dot, dots_per_metre;
    /// How far a dot's centre keeps from obstacles, in dots: the radius, and enough for the dot's corners.
    double clearance;
    /// How many dots a floor grows by. That closes the hairline cracks between modelled pieces.
    double growth;
    /// How far a dot's centre keeps from that of a dot without floor, in dots.
    double ledge_clearance;
    /// How many cells away an obstacle can matter.
    int reach;
    /// The largest rise from one dot to the next, and the least headroom.
    double climb, height;
    /// The highest above the floor that the body can start.
    double knee;
    /// The least y of a floor's unit normal.
    double least_upright;
    /// Dots whose heights differ by less are tested against walls together.
    double slice;

    [[nodiscard]] Vec3 to_grid(Vec3 p) const { return {p.x * dots_per_metre, p.y, p.z * dots_per_metre}; }
    [[nodiscard]] Vec3 to_metres(Vec3 p) const { return {p.x * dot, p.y, p.z * dot}; }
};

}  // namespace navbake::walk
