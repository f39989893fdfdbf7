#include "geometry/elementary.hpp"

#include <numbers>

#include "kit/catch.hpp"
#include "kit/random.hpp"

namespace navbake::test {

TEST_CASE("the elementary functions agree with the C library's") {
    constexpr double kDegree = std::numbers::pi / 180;
    Random random(18);
    for (int i = 0; i < 2000; ++i) {
        const double degrees = random.between(-720, 720), sine = random.between(-1, 1);
        const double size = std::exp(random.between(-40, 40));
        CAPTURE(degrees, sine, size);
        const auto [cos, sin] = elementary::cos_sin_of_degrees(degrees);
        REQUIRE(std::abs(cos - std::cos(degrees * kDegree)) < 4e-15);
        REQUIRE(std::abs(sin - std::sin(degrees * kDegree)) < 4e-15);
        REQUIRE(std::abs(elementary::asin_in_degrees(sine) - std::asin(sine) / kDegree) < 1e-13);
        REQUIRE(std::abs(elementary::log(size) - std::log(size)) < 2e-14);
        REQUIRE(std::abs(elementary::cbrt(size) / std::cbrt(size) - 1) < 1e-15);
    }
}

TEST_CASE("right angles are exact") {
    for (int quarter = -8; quarter <= 8; ++quarter) {
        const auto [cos, sin] = elementary::cos_sin_of_degrees(90 * quarter);
        CHECK(cos == std::round(std::cos(quarter * std::numbers::pi / 2)));
        CHECK(sin == std::round(std::sin(quarter * std::numbers::pi / 2)));
    }
    CHECK(elementary::acos_in_degrees(0) == 90);
}

}  // namespace navbake::test
