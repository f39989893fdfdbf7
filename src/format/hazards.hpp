#pragma once

#include <array>
#include <cstdint>

#include "geometry/box.hpp"

namespace navbake::format {

/// Source geometry that is in the way of a wider agent although no wall stands for it: a ceiling beside rising ground,
/// or a step at the top of a slope. An agent whose radius is above `least_radius` and no more than `most_radius` keeps
/// that radius from `obstacle` while the surface under it lies in `floor`.
struct Hazard {
    /// Seen from above; its heights mean nothing.
    Box obstacle;
    /// Its sides may be at `kHuge`, as `most_radius` may.
    Box floor;
    double least_radius = 0, most_radius = kHuge;
};

/// Lengths are in units of `cell` / 16 x 2 ^ `scale`, and are rounded so that the hazard grows.
struct NAVBAKE_API StoredHazard {
    /// The middle of the obstacle at the lowest height of the floor, from the lowest corner of the layer's bounds.
    std::array<float, 3> at;
    /// From `at`, in x and z. The ends of the range of numbers mean no limit, here and in `most_radius`.
    std::array<std::int8_t, 2> floor_lo, floor_hi;
    std::array<std::uint8_t, 2> half_size;
    std::uint8_t floor_height, least_radius, most_radius, scale;

    [[nodiscard]] static StoredHazard of(const Hazard& hazard, Vec3 origin, double cell);
    [[nodiscard]] Hazard value(Vec3 origin, double cell) const;
};

constexpr int kMostHazardScale = 40;

}  // namespace navbake::format
