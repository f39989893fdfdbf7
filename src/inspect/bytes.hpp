#pragma once

#include <array>
#include <bit>
#include <string>
#include <type_traits>

#include "geometry/vec.hpp"

namespace navbake::inspect {

static_assert(std::endian::native == std::endian::little, "the binary formats are written as they lie in memory");

template <class T>
requires std::is_trivially_copyable_v<T>
void append_bytes(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

[[nodiscard]] inline std::array<float, 3> to_floats(Vec3 p) { return {float(p.x), float(p.y), float(p.z)}; }

}  // namespace navbake::inspect
