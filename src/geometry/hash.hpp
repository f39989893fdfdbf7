#pragma once

#include <bit>

#include "geometry/vec.hpp"

namespace navbake {

/// Spreads each bit over the whole word.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 29) * 0xD1B54A32D192ED03U;
    return bits ^ bits >> 32;
}

/// Good enough to stand for the point: among ten million, two have the same hash once in 300,000 times.
constexpr std::uint64_t hash_of(Vec3 p) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };  // turns -0 into 0
    return scrambled(scrambled(scrambled(bits(p.x)) + bits(p.y)) + bits(p.z));
}

}  // namespace navbake
