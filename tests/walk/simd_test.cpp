#include "kit/catch.hpp"
#include "kit/skip.hpp"
#include "level.hpp"
#include "walk/simd/targets.hpp"

namespace navbake::test {
namespace {

std::string bake_on(walk::SimdTarget target, const Level& level) {
    const walk::SimdTarget before = std::exchange(walk::simd_target, target);
    std::string bytes = Baked(level).bytes;
    walk::simd_target = before;
    return bytes;
}

/// Many short slopes that cross at shallow angles, so that polygons need detail and floors hide each other.
Level hills() {
    Level level;
    const auto corner = [](int x, int z) { return Vec3{x * 1.3, std::sin(x * 0.4) * std::cos(z * 0.3), z * 1.3}; };
    for (int x = 0; x < 30; ++x) {
        for (int z = 0; z < 30; ++z)
            level.add_quad(corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z));
    }
    level.add_sheet({5, -0.5, 5}, {30, 0.5, 30});
    return level;
}

/// Large enough for planar tiles.
Level field_with_stairs() {
    Level level;
    level.add_sheet({0, 0, 0}, {120, 3, 120});
    level.add_stairs({10, 0, 10}, {16, 3, 14}, 12);
    return level;
}

}  // namespace

TEST_CASE("each vector target gives the bytes of the fallback") {
    std::vector<walk::SimdTarget> targets = walk::supported_simd_targets();
    REQUIRE(targets.back() == walk::SimdTarget::fallback);
    targets.pop_back();
    if (targets.empty()) skip("this processor runs only the fallback");

    for (const Level& level : {hills(), field_with_stairs(), clutter(1), clutter(2), clutter(3)}) {
        const std::string expected = bake_on(walk::SimdTarget::fallback, level);
        for (const walk::SimdTarget target : targets) {
            CAPTURE(int(target), level.scene.triangles.size());
            CHECK((bake_on(target, level) == expected));
        }
    }
}

}  // namespace navbake::test
