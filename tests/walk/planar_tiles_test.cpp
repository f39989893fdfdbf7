// Planar tiles are not rasterized, which must not hide anything that stands on them.

#include "kit/catch.hpp"
#include "level.hpp"

namespace navbake::test {
namespace {

/// A floor of 10 m squares, 120 m a side, without the one at the origin if it has a hole.
Level planar_floor(double rise, bool has_hole = false) {
    Level level;
    for (int x = -60; x < 60; x += 10) {
        for (int z = -60; z < 60; z += 10) {
            if (has_hole && x == 0 && z == 0) continue;
            level.add_sheet({double(x), x * rise, double(z)}, {x + 10.0, (x + 10) * rise, z + 10.0});
        }
    }
    return level;
}

}  // namespace

TEST_CASE("a planar floor of 16 square kilometres is a few polygons, crossed in a straight line") {
    Level level;
    level.add_box({-2000, -1, -2000}, {2000, 0, 2000});
    const Baked baked(level);
    CHECK(baked.area() == Approx(3998.8 * 3998.8).epsilon(1e-4));
    CHECK(baked.polygons() <= 9);
    CHECK(length_of(baked.path({-1990, 0, -1990}, {1990, 0, 1990})) == Approx(3980 * std::sqrt(2)));
}

TEST_CASE("a planar floor keeps its heights, level or tilted") {
    const double rise = GENERATE(0.0, 0.2);
    const Baked baked(planar_floor(rise));
    CHECK(baked.polygons() == 1);
    CHECK(baked.require_safe().height_error(1) < 0.02);
}

TEST_CASE("nothing on a planar floor is overlooked") {
    const double rise = GENERATE(0.0, 0.05);
    const auto floors = [](const Level& level) { return Baked(level).floors_at(7, 7).size(); };
    REQUIRE(floors(planar_floor(rise)) == 1);
    CHECK(floors(planar_floor(rise, true)) == 0);

    const auto with = [&](Vec3 lo, Vec3 hi) {
        Level level = planar_floor(rise);
        level.add_quad(lo, {hi.x, hi.y, lo.z}, hi, {lo.x, lo.y, hi.z});
        return level;
    };
    CHECK(floors(with({7, 0, 6}, {7, 3, 8})) == 0);      // a wall
    CHECK(floors(with({6, 1.8, 6}, {8, 1.8, 8})) == 0);  // a low ceiling
    CHECK(floors(with({6, 3, 6}, {8, 3, 8})) == 1);      // a high one

    Level cellar = planar_floor(rise);
    cellar.add_sheet({2, -9, 2}, {12, -9, 12});
    CHECK(floors(cellar) == 2);
    Level blocked = planar_floor(rise);
    blocked.scene.blocked_volumes.push_back({"crate", box_triangles({{5, -1, 5}, {9, 9, 9}})});
    CHECK(floors(blocked) == 0);
    Level cropped = planar_floor(rise);
    cropped.settings.bounds = Box{{-50, -9, -50}, {6, 9, 50}};
    CHECK(floors(cropped) == 0);
}

TEST_CASE("a planar floor that rises by more than the climb within the radius is open, up to the slope") {
    Level level = planar_floor(0.9);
    level.settings.agent.radius = 2;
    CHECK(Baked(level).area() > 0);
    level.settings.agent.slope = 30;
    CHECK_THROWS_AS(Baked(level), Error);
}

}  // namespace navbake::test
