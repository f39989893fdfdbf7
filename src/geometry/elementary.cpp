#include "geometry/elementary.hpp"

#include <cmath>
#include <numbers>

namespace navbake::elementary {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// Taylor's series, for at most 45 degrees either way.
CosSin cos_sin_near_zero(double degrees) {
    const double x = degrees * kRadiansPerDegree, square = x * x;
    double cos = 1, sin = 1;
    for (int n = 18; n > 0; n -= 2) {
        cos = 1 - cos * square / (n * (n - 1));
        sin = 1 - sin * square / (n * (n + 1));
    }
    return {cos, sin * x};
}

/// x + x^3 q / 3 + x^5 q^2 / 5 and so on, for |x| up to 0.2: atan where q is -1, and atanh where it is 1.
double odd_series(double x, double q) {
    double sum = 0;
    for (int n = 25; n > 0; n -= 2) sum = 1.0 / n + sum * x * x * q;
    return sum * x;
}

}  // namespace

CosSin cos_sin_of_degrees(double degrees) {
    const double within_turn = std::fmod(degrees, 360.0), quarters = std::round(within_turn / 90);
    const auto [cos, sin] = cos_sin_near_zero(within_turn - quarters * 90);
    // Subtracting from zero leaves no negative zero.
    if (quarters == 1 || quarters == -3) return {0 - sin, cos};
    if (quarters == 2 || quarters == -2) return {0 - cos, 0 - sin};
    if (quarters == 3 || quarters == -1) return {sin, 0 - cos};
    return {cos, sin};
}

double tan_of_degrees(double degrees) {
    const auto [cos, sin] = cos_sin_of_degrees(degrees);
    return sin / cos;
}

double asin_in_degrees(double sine) {
    // The tangent of half the angle, then of a quarter and an eighth.
    double tangent = sine / (1 + std::sqrt((1 - sine) * (1 + sine)));
    for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    return 8 * odd_series(tangent, -1) / kRadiansPerDegree;
}

double log(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    return exponent * std::numbers::ln2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double cbrt(double x) {
    if (x == 0) return 0;
    int exponent = 0;
    std::frexp(x, &exponent);
    // Newton's method, from within a factor of two.
    double root = std::ldexp(1.0, exponent / 3);
    for (int step = 0; step < 8; ++step) root -= (root - x / (root * root)) / 3;
    return root;
}

}  // namespace navbake::elementary
