#pragma once
// Elementary functions that give the same bits on every machine, which those of <cmath> do not. They use only the
// operations that IEEE 754 rounds exactly, and are within a few units of the last place.

#include "geometry/export.h"

namespace navbake::elementary {

struct CosSin {
    double cos = 1, sin = 0;
};

/// Multiples of 90 are exact.
[[nodiscard]] NAVBAKE_API CosSin cos_sin_of_degrees(double degrees);
[[nodiscard]] NAVBAKE_API double tan_of_degrees(double degrees);

/// These take a value from -1 to 1.
[[nodiscard]] NAVBAKE_API double asin_in_degrees(double sine);
[[nodiscard]] inline double acos_in_degrees(double cosine) { return 90 - asin_in_degrees(cosine); }

/// `x` is above zero.
[[nodiscard]] NAVBAKE_API double log(double x);
/// `x` is zero or more.
[[nodiscard]] NAVBAKE_API double cbrt(double x);

[[nodiscard]] constexpr double power(double base, int exponent) {
    double result = 1;
    for (; exponent > 0; --exponent) result *= base;
    return result;
}

}  // namespace navbake::elementary
