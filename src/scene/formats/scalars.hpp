#pragma once
// Numbers in binary files.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace navbake::scene {

enum class Scalar : std::uint8_t { i8, u8, i16, u16, i32, u32, f32, f64 };

constexpr std::size_t size_of(Scalar type) { return std::array{1, 1, 2, 2, 4, 4, 4, 8}[static_cast<int>(type)]; }

/// Reads from any alignment.
template <class T>
T load(const char* at, std::endian order = std::endian::little) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), at, sizeof(T));
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<T>(bytes);
}

/// A double holds each of the types exactly.
inline double load(Scalar type, const char* at, std::endian order = std::endian::little) {
    switch (type) {
        case Scalar::i8: return load<std::int8_t>(at, order);
        case Scalar::u8: return load<std::uint8_t>(at, order);
        case Scalar::i16: return load<std::int16_t>(at, order);
        case Scalar::u16: return load<std::uint16_t>(at, order);
        case Scalar::i32: return load<std::int32_t>(at, order);
        case Scalar::u32: return load<std::uint32_t>(at, order);
        case Scalar::f32: return load<float>(at, order);
        default: return load<double>(at, order);
    }
}

}  // namespace navbake::scene
