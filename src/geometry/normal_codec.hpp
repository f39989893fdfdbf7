#pragma once
// Unit vectors in 16 bits, by the octahedral map (Cigolle et al., "A Survey of Efficient Representations for
// Independent Unit Vectors", 2014). The six axes are exact, and the error is below 0.65 degrees.

#include "geometry/vec.hpp"

#include "geometry/push_macros.h"

namespace navbake {

/// Two signed bytes from -127 to 127: x in the low one, z in the high one. Zero is straight up.
using PackedNormal = std::uint16_t;

/// The direction as a whole vector, whose components add up to 127 in magnitude.
constexpr Int3 normal_direction(PackedNormal packed) {
    const int u = std::max(-127, int{static_cast<std::int8_t>(packed & 0xFF)});
    const int v = std::max(-127, int{static_cast<std::int8_t>(packed >> 8)});
    const int y = 127 - (u < 0 ? -u : u) - (v < 0 ? -v : v);
    const int fold = std::min(y, 0);
    return {u < 0 ? u - fold : u + fold, y, v < 0 ? v - fold : v + fold};
}

inline Vec3 unpack_normal(PackedNormal packed) { return normalized(to_vec(normal_direction(packed))); }

/// The nearest code. `direction` need not have unit length; the zero vector packs as up.
[[nodiscard]] NAVBAKE_API PackedNormal pack_normal(Vec3 direction);

}  // namespace navbake

#include "geometry/pop_macros.h"
