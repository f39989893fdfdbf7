#pragma once
// The three grids of a ground bake. A tile is 64 x 64 blocks, and a block is 8 x 8 samples in the bits of one word.
// A sample is one column of the heightfield, and is usually a sixth of the agent's `cell` wide.
// Throughout this folder x and z are counted in samples and y in metres, unless a name or a comment says otherwise.

#include <bit>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "format/types.hpp"

namespace navbake::walk {

constexpr int kBlockSamples = 8;
constexpr int kTileBlocks = 64;
constexpr int kTileSamples = kTileBlocks * kBlockSamples;
constexpr std::uint32_t kNone = UINT32_MAX;
/// Beyond every coordinate and height, like `kHuge`, in single precision.
constexpr float kFar = 1e30F;

template <class T>
void sort_unique(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// A corner of the sample grid. As a sample, block or tile it names the one whose lowest corner it is.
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
constexpr Vec3 sample_centre(Point sample, double y = 0) { return {sample.x + 0.5, y, sample.z + 0.5}; }
constexpr Point block_centre(Point block) { return block * kBlockSamples + Point{4, 4}; }
constexpr Point block_of(Point sample) { return {sample.x >> 3, sample.z >> 3}; }
constexpr Point tile_of(Point sample) { return {sample.x >> 9, sample.z >> 9}; }

// These would otherwise be hidden by the overloads above.
using navbake::dot;
using navbake::to_vec;
using navbake::turn;

/// The samples of one block: bit `8 * z + x`.
using Mask = std::uint64_t;
constexpr Mask kAllSamples = ~Mask{0};

constexpr int bit_of(Point sample) { return (sample.z & 7) * 8 + (sample.x & 7); }
constexpr Point sample_of(int bit) { return {bit & 7, bit >> 3}; }
constexpr bool has(Mask mask, int bit) { return (mask >> bit & 1) != 0; }

template <class Visit>
constexpr void for_each_bit(Mask mask, Visit&& visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

/// The samples of row `z` from `first` to `last`, both of which may lie outside the block.
constexpr Mask row_mask(int z, int first, int last) {
    const Mask from = Mask{0xFF} << std::clamp(first, 0, 8), up_to = Mask{0xFF} >> (7 - std::clamp(last, -1, 7));
    return (from & up_to) << (8 * z);
}

/// The four sides of a block, counter-clockwise from above.
constexpr std::array<Point, 4> kSides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
constexpr std::array<Mask, 4> kSideSamples{0x0101010101010101, 0xFF00000000000000, 0x8080808080808080, 0xFF};
constexpr int opposite(int side) { return side ^ 2; }
constexpr bool runs_along_z(int side) { return kSides[side].x != 0; }
constexpr bool faces_higher(int side) { return kSides[side].x + kSides[side].z > 0; }

/// The samples whose neighbour towards `side` is one of `mask`, in the same block.
constexpr Mask beside(Mask mask, int side) {
    return (side == 0 ? mask << 1 : side == 1 ? mask >> 8 : side == 2 ? mask >> 1 : mask << 8) & ~kSideSamples[side];
}

/// The samples whose neighbour towards `side` is one of `mask`, which belongs to the next block that way.
constexpr Mask across(Mask mask, int side) {
    return (side == 0 ? mask >> 7 : side == 1 ? mask << 56 : side == 2 ? mask << 7 : mask >> 56) & kSideSamples[side];
}

/// A range of heights. The default one is empty.
struct HeightRange {
    double lo = kHuge, hi = -kHuge;

    constexpr void add(double y) {
        lo = std::min(lo, y);
        hi = std::max(hi, y);
    }
    constexpr void add(HeightRange other) {
        lo = std::min(lo, other.lo);
        hi = std::max(hi, other.hi);
    }
    [[nodiscard]] constexpr double size() const { return hi - lo; }
    [[nodiscard]] constexpr double clamp(double y) const { return std::min(std::max(y, lo), hi); }
    [[nodiscard]] constexpr bool overlaps(HeightRange other) const { return lo <= other.hi && other.lo <= hi; }

    /// The most and the least by which a height of one can differ from a height of the other.
    friend constexpr double spread(HeightRange a, HeightRange b) { return std::max(a.hi - b.lo, b.hi - a.lo); }
    friend constexpr double gap(HeightRange a, HeightRange b) { return std::max({a.lo - b.hi, b.lo - a.hi, 0.0}); }
};

/// The bounds of a bake: samples from `lo` up to, but without, `hi`, and the heights between which floors are kept.
struct Crop {
    Point lo{INT32_MIN / 2, INT32_MIN / 2}, hi{INT32_MAX / 2, INT32_MAX / 2};
    HeightRange heights{-kHuge, kHuge};
    bool is_set = false;
};

/// An agent and the bounds in the units of the grid.
struct GridSettings {
    GridSettings(const Agent& agent, const std::optional<Box>& bounds);

    /// The factor for every allowance in this folder that is stated in metres: see `scale_of`.
    double scale;
    /// How many samples make the agent's `cell`.
    int samples_per_cell;
    /// The side of a sample, in metres.
    double sample_size, samples_per_metre;
    /// How far a sample's centre keeps from obstacles, in samples: the radius, and enough for the sample's corners.
    double clearance;
    /// How many samples a floor grows by. That closes the hairline cracks between modelled pieces.
    double growth;
    /// How far a sample's centre keeps from that of a sample without floor, in samples: for the radius, and for the
    /// ledge margin.
    double body_clearance, ledge_clearance;
    /// The width of a tile's border, in blocks: how far away an obstacle can matter.
    int border;
    /// The highest step.
    double step;
    /// The largest rise from one sample to the next, by a step or by a ramp, and the least headroom.
    double climb, height;
    /// The most that the bottom of the body can be above the floor.
    double body_bottom;
    /// How far above the floor stairs can be within the radius, and be no obstacle.
    double highest_ground;
    /// Whether such stairs, or a ramp, can reach above `body_bottom`.
    bool meets_rising_ground;
    /// The least y of a floor's unit normal.
    double min_normal_y;
    /// Samples whose heights differ by less are tested against walls together.
    double slice_height;
    Crop crop;

    [[nodiscard]] Vec3 to_grid(Vec3 p) const { return {p.x * samples_per_metre, p.y, p.z * samples_per_metre}; }
    [[nodiscard]] Vec3 to_metres(Vec3 p) const { return {p.x * sample_size, p.y, p.z * sample_size}; }
};

}  // namespace navbake::walk
