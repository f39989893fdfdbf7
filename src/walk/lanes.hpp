#pragma once
// Eight numbers at a time, in the compiler's own vector types: one for each row of a block, or for each sample of a
// row. The two halves of `vectorized` pass such values differently, so a function that takes or returns one must be
// inlined.

#include <cstring>

#include "support/avx2.hpp"
#include "walk/grid.hpp"

namespace navbake::walk {

using Floats [[gnu::vector_size(32)]] = float;
/// Comparisons give -1 for true, and 0 for false.
using Ints [[gnu::vector_size(32)]] = std::int32_t;

constexpr int kLanes = 8;
constexpr Floats kLaneNumbers{0, 1, 2, 3, 4, 5, 6, 7};

template <class T>
[[gnu::always_inline]] inline auto all(T value) {
    // GCC fills a list of eight one lane at a time, in code that it has inlined into an AVX2 function.
    using Half [[gnu::vector_size(16)]] = T;
    const Half half{value, value, value, value};
    return __builtin_shufflevector(half, half, 0, 1, 2, 3, 0, 1, 2, 3);
}

[[gnu::always_inline]] inline Floats load(const float* first) {
    Floats values;
    std::memcpy(&values, first, sizeof values);
    return values;
}

[[gnu::always_inline]] inline void store(float* first, Floats values) { std::memcpy(first, &values, sizeof values); }

/// These two give `b` where `a` is not a number.
template <class Lanes>
[[gnu::always_inline]] inline Lanes lower(Lanes a, Lanes b) {
    return a < b ? a : b;
}
template <class Lanes>
[[gnu::always_inline]] inline Lanes higher(Lanes a, Lanes b) {
    return a > b ? a : b;
}
template <class Lanes, class T>
[[gnu::always_inline]] inline Lanes clamped(Lanes values, T lo, T hi) {
    return lower(higher(values, all(lo)), all(hi));
}

[[gnu::always_inline]] inline Ints truncated(Floats values) { return __builtin_convertvector(values, Ints); }

[[gnu::always_inline]] inline Floats square_roots(Floats values) {
    Floats roots;
    for (int lane = 0; lane < kLanes; ++lane) roots[lane] = std::sqrt(values[lane]);
    return roots;
}

[[gnu::always_inline]] inline int lowest(Ints values) {
    values = lower(values, __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
    values = lower(values, __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5));
    return lower(values, __builtin_shufflevector(values, values, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

/// A bit for each lane of a comparison.
[[gnu::always_inline]] inline Mask bits_of(Ints truths) {
#if defined(__x86_64__)
    const auto signs = Floats(truths);
    return unsigned(__builtin_ia32_movmskps(__builtin_shufflevector(signs, signs, 0, 1, 2, 3)) |
                    __builtin_ia32_movmskps(__builtin_shufflevector(signs, signs, 4, 5, 6, 7)) << 4);
#else
    Mask bits = 0;
    for (int lane = 0; lane < kLanes; ++lane) bits |= Mask(truths[lane] & 1 << lane);
    return bits;
#endif
}

/// The reverse, from the lowest eight bits.
[[gnu::always_inline]] inline Ints lanes_of(Mask bits) {
    return (int(bits & 0xFF) & Ints{1, 2, 4, 8, 16, 32, 64, 128}) != 0;
}

/// What a convex shape covers of one row of blocks: in each row of samples, those from `first` up to, but without,
/// `end`.
struct Scanlines {
    Ints first, end;

    /// Takes the samples whose centres lie between `from` and `to`, and between `left` and `right`. `left` is not
    /// negative.
    [[gnu::always_inline]] static Scanlines between(Floats from, Floats to, float left, float right) {
        from = clamped(from, left, right);
        return {truncated(from + 0.5F), truncated(higher(lower(to, all(right)), from) + 0.5F)};
    }

    [[nodiscard, gnu::always_inline]] Mask samples_in(int block) const {
        const auto before = [&](const Ints& x) { return clamped(x - block * kBlockSamples, 0, kBlockSamples); };
        using Bytes [[gnu::vector_size(32)]] = std::uint8_t;
        const auto rows = Bytes((1 << before(end)) - (1 << before(first)));
        return Mask(__builtin_shufflevector(rows, rows, 0, 4, 8, 12, 16, 20, 24, 28));
    }

    /// The first and last block with any samples. If there are none, they are the wrong way round.
    [[nodiscard, gnu::always_inline]] std::pair<int, int> blocks() const {
        const Ints is_empty = first == end;
        return {lowest(is_empty ? all(INT32_MAX) : first) >> 3, ~lowest(is_empty ? Ints{} : -end) >> 3};
    }
};

}  // namespace navbake::walk
