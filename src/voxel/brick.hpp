#pragma once
// A brick is 4 x 4 x 4 things in one machine word: bit x + 4y + 16z.

#include <array>
#include <bit>

#include "geometry/box.hpp"

namespace navbake::voxel {

using Brick = std::uint64_t;
constexpr Brick kFullBrick = ~Brick{0};

constexpr Int3 position_of_bit(int bit) { return {bit & 3, bit >> 2 & 3, bit >> 4}; }
constexpr int bit_at(Int3 p) { return p.x | p.y << 2 | p.z << 4; }

template <class Visit>
constexpr void for_each_bit(std::uint64_t bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// The bits from `lo` up to, but without, `hi`. Both may lie outside the brick.
inline Brick brick_of(Int3 lo, Int3 hi) {
    // kBelow[axis][n] holds the bits whose coordinate on that axis is less than n.
    static constexpr auto kBelow = [] {
        std::array<std::array<Brick, 5>, 3> table{};
        for (int axis = 0; axis < 3; ++axis) {
            for (int bit = 0; bit < 64; ++bit) {
                for (int n = position_of_bit(bit)[axis] + 1; n <= 4; ++n) table[axis][n] |= Brick{1} << bit;
            }
        }
        return table;
    }();
    const auto range = [](int axis, int from, int to) {
        return kBelow[axis][std::clamp(to, 0, 4)] & ~kBelow[axis][std::clamp(from, 0, 4)];
    };
    return range(0, lo.x, hi.x) & range(1, lo.y, hi.y) & range(2, lo.z, hi.z);
}

}  // namespace navbake::voxel
