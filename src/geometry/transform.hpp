#pragma once

#include "geometry/triangle.hpp"

namespace navbake {

enum class Axis : std::uint8_t { x, y, z };

/// Renames the axes so that `up` becomes Y. The renaming is cyclic: it is exact, and keeps handedness.
constexpr Vec3 to_y_up(Vec3 p, Axis up) {
    return up == Axis::y ? p : up == Axis::z ? Vec3{p.y, p.z, p.x} : Vec3{p.z, p.x, p.y};
}
constexpr Vec3 from_y_up(Vec3 p, Axis up) {
    return up == Axis::y ? p : up == Axis::z ? Vec3{p.z, p.x, p.y} : Vec3{p.y, p.z, p.x};
}
constexpr Box to_y_up(const Box& box, Axis up) { return {to_y_up(box.lo, up), to_y_up(box.hi, up)}; }
constexpr Box from_y_up(const Box& box, Axis up) { return {from_y_up(box.lo, up), from_y_up(box.hi, up)}; }

/// An affine map, given by where it sends the three axes and the origin.
struct NAVBAKE_API Transform {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    Vec3 origin;

    friend constexpr bool operator==(const Transform&, const Transform&) = default;

    [[nodiscard]] constexpr Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    constexpr Vec3 operator()(Vec3 p) const { return direction(p) + origin; }

    /// A mirroring map swaps two corners, so that the outside stays outside.
    constexpr Triangle operator()(const Triangle& t) const {
        const auto& map = *this;
        return mirrors() ? Triangle{map(t[0]), map(t[2]), map(t[1])} : Triangle{map(t[0]), map(t[1]), map(t[2])};
    }

    /// The bounds of the mapped box.
    Box operator()(const Box& box) const {
        const Vec3 half = box.size() / 2, middle = (*this)(box.centre());
        const Vec3 reach = abs(x) * half.x + abs(y) * half.y + abs(z) * half.z;
        return {middle - reach, middle + reach};
    }

    [[nodiscard]] constexpr double determinant() const { return dot(x, cross(y, z)); }
    [[nodiscard]] constexpr bool mirrors() const { return determinant() < 0; }
    [[nodiscard]] Transform inverse() const;

    /// `inner` first, then `outer`.
    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z), outer(inner.origin)};
    }

    static constexpr Transform translation(Vec3 by) { return {.origin = by}; }
    static constexpr Transform scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
    /// Right-handed degrees about X, then Y, then Z. Multiples of 90 are exact.
    static Transform rotation(Vec3 degrees);
    /// The quaternion need not have unit length, but must not be zero.
    static Transform quaternion(Vec3 xyz, double w);
};

}  // namespace navbake
