#pragma once
// The operations of Highway that the `-inl.hpp` files use, on one lane, for a game that builds without Highway.
// They have Highway's names, and give the same bits.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace navbake::walk::one_lane {

template <class T>
struct Tag {
    using Lane = T;
};
template <class T, int kMost>
using CappedTag = Tag<T>;
template <class T, class D>
using Rebind = Tag<T>;
template <class D>
using RebindToUnsigned = Tag<std::make_unsigned_t<typename D::Lane>>;

template <class T>
struct Lanes {
    T raw;

    friend constexpr auto operator<=>(Lanes, Lanes) = default;
    friend constexpr Lanes operator+(Lanes a, Lanes b) { return {a.raw + b.raw}; }
    friend constexpr Lanes operator-(Lanes a, Lanes b) { return {a.raw - b.raw}; }
    friend constexpr Lanes operator*(Lanes a, Lanes b) { return {a.raw * b.raw}; }
    friend constexpr Lanes operator/(Lanes a, Lanes b) { return {a.raw / b.raw}; }
    friend constexpr Lanes operator<<(Lanes a, Lanes b) { return {a.raw << b.raw}; }
    constexpr void operator+=(Lanes b) { raw += b.raw; }
    constexpr void operator|=(Lanes b) { raw |= b.raw; }
};
template <class D>
using Vec = Lanes<typename D::Lane>;
template <class D>
using Mask = bool;

// clang-format off
template <class T> constexpr std::size_t MaxLanes(Tag<T>) { return 1; }
template <class T> Lanes<T> Zero(Tag<T>) { return {}; }
template <class T> Lanes<T> Set(Tag<T>, T value) { return {value}; }
template <class T> Lanes<T> Iota(Tag<T>, int first) { return {T(first)}; }
template <class T> Lanes<T> LoadU(Tag<T>, const T* from) { return {*from}; }
template <class T> void StoreU(Lanes<T> v, Tag<T>, T* to) { *to = v.raw; }
template <class T> T GetLane(Lanes<T> v) { return v.raw; }

template <class To, class T> Lanes<To> ConvertTo(Tag<To>, Lanes<T> v) { return {To(v.raw)}; }
template <class To> Lanes<To> BitCast(Tag<To>, Lanes<std::make_signed_t<To>> v) { return {To(v.raw)}; }
inline Lanes<std::uint8_t> U8FromU32(Lanes<std::uint32_t> v) { return {std::uint8_t(v.raw)}; }

inline Lanes<float> Abs(Lanes<float> v) { return {std::abs(v.raw)}; }
inline Lanes<float> Sqrt(Lanes<float> v) { return {std::sqrt(v.raw)}; }
template <class T> Lanes<T> Min(Lanes<T> a, Lanes<T> b) { return a.raw < b.raw ? a : b; }
template <class T> Lanes<T> Max(Lanes<T> a, Lanes<T> b) { return a.raw > b.raw ? a : b; }
template <class T> Lanes<T> Clamp(Lanes<T> v, Lanes<T> lo, Lanes<T> hi) { return Min(Max(v, lo), hi); }
template <class T> Lanes<T> MinOfLanes(Tag<T>, Lanes<T> v) { return v; }
template <class T> Lanes<T> MaxOfLanes(Tag<T>, Lanes<T> v) { return v; }

template <class T> Lanes<T> IfThenElse(bool mask, Lanes<T> yes, Lanes<T> no) { return mask ? yes : no; }
template <class T> Lanes<T> IfThenElseZero(bool mask, Lanes<T> yes) { return mask ? yes : Lanes<T>{}; }
template <class T> Lanes<T> IfThenZeroElse(bool mask, Lanes<T> no) { return mask ? Lanes<T>{} : no; }
template <class T> bool TestBit(Lanes<T> v, Lanes<T> bit) { return (v.raw & bit.raw) != 0; }
template <class T> bool RebindMask(Tag<T>, bool mask) { return mask; }
template <class T> bool AllFalse(Tag<T>, bool mask) { return !mask; }
template <class T> void StoreMaskBits(Tag<T>, bool mask, std::uint8_t* bits) { *bits = mask ? 1 : 0; }
inline bool And(bool a, bool b) { return a && b; }
inline bool AndNot(bool not_this, bool b) { return !not_this && b; }
// clang-format on

}  // namespace navbake::walk::one_lane
