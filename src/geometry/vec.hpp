#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

#include "geometry/export.h"
#include "geometry/tolerances.hpp"

#include "geometry/push_macros.h"

namespace navbake {

template <class T>
struct Vector3 {
    T x{}, y{}, z{};

    constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    friend constexpr auto operator<=>(const Vector3&, const Vector3&) = default;
    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
    constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
    constexpr Vector3& operator-=(Vector3 b) { return *this = *this - b; }

    static constexpr Vector3 all(T value) { return {value, value, value}; }
};

/// A position or direction in continuous space.
using Vec3 = Vector3<double>;
/// A voxel, or a point of a lattice.
using Int3 = Vector3<std::int32_t>;

template <class T>
constexpr Vector3<T> min(Vector3<T> a, Vector3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
constexpr Vector3<T> max(Vector3<T> a, Vector3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <class T>
constexpr int largest_axis(Vector3<T> v) {
    return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) { return a + (b - a) * t; }
constexpr double length_squared(Vec3 v) { return dot(v, v); }
inline double length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline double distance(Vec3 a, Vec3 b) { return length(b - a); }
inline Vec3 abs(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// The zero vector stays zero.
inline Vec3 normalized(Vec3 v) {
    const double size = length(v);
    return size > 0 ? v / size : v;
}

/// `v` seen from above, where Y is up.
constexpr Vec3 flat(Vec3 v) { return {v.x, 0, v.z}; }
inline double flat_distance(Vec3 a, Vec3 b) { return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z)); }

/// Twice the area of the triangle seen from above. Positive when it faces up: `c` is then left of `a` to `b`.
constexpr double turn(Vec3 a, Vec3 b, Vec3 c) { return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z); }

/// Rounds down. Values beyond a billion are clamped, so that far geometry cannot overflow a grid index.
inline std::int32_t floor_to_int(double value) {
    const double clamped = std::max(-1e9, std::min(1e9, value));
    const auto whole = static_cast<std::int32_t>(clamped);
    return whole - (clamped < whole ? 1 : 0);
}
inline std::int32_t ceil_to_int(double value) { return -floor_to_int(-value); }
inline std::int32_t round_to_int(double value) { return floor_to_int(value + 0.5); }

inline Int3 floor_to_int(Vec3 v) { return {floor_to_int(v.x), floor_to_int(v.y), floor_to_int(v.z)}; }
inline Int3 ceil_to_int(Vec3 v) { return -floor_to_int(-v); }
constexpr Vec3 to_vec(Int3 v) { return {double(v.x), double(v.y), double(v.z)}; }

}  // namespace navbake

#include "geometry/pop_macros.h"
