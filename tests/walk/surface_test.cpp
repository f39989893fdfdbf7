// Where the surface lies, and how it is cut.

#include <numbers>
#include <random>

#include "format/walk_polygon.hpp"
#include "kit/catch.hpp"
#include "level.hpp"
#include "runtime/spatial/locate.hpp"
#include "support/parallel.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

/// Two rooms, joined only by a door in a wall or by a bridge.
Level two_rooms(double width, bool is_bridge) {
    Level level;
    level.settings.agent.radius = 0.4;
    if (is_bridge) {
        level.add_sheet({-4, 0, -2}, {-1, 0, 2});
        level.add_sheet({-1, 0, -width / 2}, {1, 0, width / 2});
        level.add_sheet({1, 0, -2}, {4, 0, 2});
    } else {
        level.add_sheet({-4, 0, -2}, {4, 0, 2});
        level.add_box({-0.1, 0, -2}, {0.1, 3, -width / 2});
        level.add_box({-0.1, 0, width / 2}, {0.1, 3, 2});
    }
    return level;
}

double hill(double x, double z) { return 0.7 * std::sin(x * 0.8) * std::cos(z * 0.7); }

}  // namespace

TEST_CASE("an alcove at the end of a long hall is cut off, and leaves no sliver along the hall") {
    Level level;
    level.settings.agent.radius = 0;
    level.add_sheet({3, 0, 0}, {60, 0, 8});
    level.add_sheet({0, 0, 6}, {3, 0, 8});
    level.move(placement(GENERATE(0, 90, 180, 270), {}));
    const Baked baked(level);
    for (RegionId id = 0; id < baked.polygons(); ++id) {
        const Polygon outline = outline_of(baked.layer().region(id));
        double perimeter = 0;
        Vec3 before = outline.corners().back();
        for (const Vec3& corner : outline.corners()) perimeter += distance(std::exchange(before, corner), corner);
        // The cut from corner to corner gives 1/236.
        CHECK(outline.area_normal().y / 2 / (perimeter * perimeter) > 1.0 / 80);
    }
}

TEST_CASE("a floor across many tiles is one polygon, the radius in from its rim") {
    Level level;
    level.add_sheet({-50, 1.234, -30}, {50, 1.234, 30});
    const Baked baked(level);
    CHECK(baked.polygons() == 1);
    CHECK(baked.layer().corner_count == 4);
    CHECK(baked.layer().bounds.hi.x == Approx(49.4).margin(0.04));
    CHECK(baked.layer().bounds.lo.z == Approx(-29.4).margin(0.04));
}

TEST_CASE("a square pillar leaves four polygons") {
    Level level;
    level.add_sheet({-10, 0, -10}, {10, 0, 10});
    level.add_box({-1, 0, -1}, {1, 4, 1});
    level.move(placement(GENERATE(0, 17, 45), {0.11, 0, 0.07}));
    const Baked baked(level);
    baked.require_safe();
    CHECK(baked.polygons() == 4);
    CHECK(baked.area() == Approx(18.8 * 18.8 - 3.2 * 3.2).epsilon(0.025));
}

TEST_CASE("a passage with half a cell to spare is open between low walls, and for an agent without a radius") {
    const auto [cell, radius] = GENERATE(std::pair(0.1, 0.4), std::pair(0.3, 0.0), std::pair(1.0, 0.1));
    const double half = radius + cell / 4 + 0.0005;
    for (int index = 0; index < 12; ++index) {
        Level level;
        level.settings.agent.cell = cell;
        level.settings.agent.radius = radius;
        level.add_sheet({-8, 0, -3}, {8, 0, 3});
        level.add_box({-2, 0, half}, {2, 1.2, 4});
        level.add_box({-2, 0, -4}, {2, 1.2, -half});
        const Transform place = placement(index % 2 == 0 ? 45 : index * 7, {0, 0, index * cell / 71});
        level.move(place);
        CHECK(Baked(level).connects(place(Vec3{-5, 0, 0}), place(Vec3{5, 0, 0})));
    }
}

TEST_CASE("a passage is open or closed by its width, at any angle and offset") {
    const bool is_bridge = GENERATE(false, true);
    for (int index = 0; index < 24; ++index) {
        const Transform place = placement(index * 7.5, {index * 0.013, 0, index * 0.029});
        for (const double width : {0.74, 0.951, 1.0}) {
            CAPTURE(is_bridge, index, width);
            Level level = two_rooms(width, is_bridge);
            level.move(place);
            const Baked baked(level);
            baked.require_safe(200);
            CHECK(baked.connects(place(Vec3{-2.5, 0, 1}), place(Vec3{2.5, 0, 1})) == (width > 0.9));
        }
    }
}

TEST_CASE("a fence blocks the way once it is higher than the climb") {
    const double height = GENERATE(0.85, 0.95);
    Level level;
    level.add_sheet({-5, 0, -3}, {5, 0, 3});
    level.add_quad({0, 0, -3}, {0, height, -3}, {0, height, 3}, {0, 0, 3});
    CHECK(Baked(level).connects({-3, 0, 0}, {3, 0, 0}) == (height < 0.9));
}

TEST_CASE("a step, a lintel and a ramp pass up to their limits") {
    const bool within = GENERATE(true, false);
    Level step, lintel, ramp;
    const double rise = within ? 0.9 : 0.95, run = within ? 4 : 3.8;
    step.add_sheet({-5, 0, -3}, {5, 0, 3});
    step.add_box({0.1, 0, -3}, {5, rise, 3});
    CHECK(Baked(step).connects({-3, 0, 0}, {3, rise, 0}) == within);

    lintel.add_sheet({-5, 0, -3}, {5, 0, 3});
    lintel.add_box({0, within ? 2 : 1.95, -3}, {0.2, 3, 3});
    CHECK(Baked(lintel).connects({-3, 0, 0}, {3, 0, 0}) == within);

    ramp.add_sheet({-5, 0, -3}, {0, 0, 3});
    ramp.add_sheet({0, 0, -3}, {run, 4, 3});
    ramp.add_sheet({run, 4, -3}, {9, 4, 3});
    CHECK(Baked(ramp).connects({-3, 0, 0}, {7, 4, 0}) == within);
}

TEST_CASE("stairs over a tile border join their two storeys and no other") {
    const Agent agent = GENERATE(Agent{}, Agent{.radius = 0.4, .height = 1.8, .climb = 0.3});
    for (int index = 0; index < 8; ++index) {
        CAPTURE(agent.climb, index);
        Level level;
        level.settings.agent = agent;
        level.add_sheet({-8, -3, -4}, {8, -3, 4});
        level.add_sheet({-8, 0, -4}, {8, 0, 4});
        level.add_stairs({-2, 0, -1}, {2, 3, 1}, 15);
        level.add_box({2, 2.8, -4}, {8, 3, 4});
        const Transform place = placement(index * 25, {index * 0.37 - 1, 0, index * 0.05});
        level.move(place);
        const Baked baked(level);
        CHECK(baked.require_safe().height_error(0.99) <= 0.25);
        CHECK(baked.layer().component_count == 2);
        // From under the landing, the way up is back round the foot of the stairs.
        CHECK(length_of(baked.path(place(Vec3{5, 0, 0}), place(Vec3{5, 3, 0}))) > 14);
        CHECK_FALSE(baked.connects(place(Vec3{5, -3, 0}), place(Vec3{5, 3, 0})));
    }
}

TEST_CASE("a spiral stair of four turns is walked to the top") {
    const Vec3 centre = GENERATE(Vec3{0, 0, 0}, Vec3{9, 0, 9});
    const auto at = [&](double step, double radius, double y) {
        const double angle = step * std::numbers::pi / 8;
        return centre + Vec3{radius * std::sin(angle), y, radius * std::cos(angle)};
    };
    Level level;
    for (int step = 0; step < 64; ++step) {
        const double y = 0.2 * step;
        level.add_quad(at(step, 0.5, y), at(step, 3, y), at(step + 1, 3, y), at(step + 1, 0.5, y));
    }
    const Baked baked(level);
    CHECK(baked.require_safe().height_error(0.99) <= 0.25);
    CHECK(baked.layer().component_count == 1);
    CHECK(baked.floors_at(at(8.5, 1.8, 0).x, at(8.5, 1.8, 0).z).size() == 4);
    const double length = length_of(baked.path(at(2.5, 1.8, 0.4), at(61.5, 1.8, 12.2)));
    CHECK(length > 59.0 / 16 * 2 * std::numbers::pi * 1.1);
    CHECK(length < 59.0 / 16 * 2 * std::numbers::pi * 1.8);
}

TEST_CASE("a floor's height does not depend on its thickness") {
    Level level;
    level.add_box({-4, 0.537 - GENERATE(0.001, 0.13, 0.9, 7.0), -4}, {4, 0.537, 4});
    const std::vector<double> floors = Baked(level).floors_at(1, 0.3);
    REQUIRE(floors.size() == 1);
    CHECK(floors[0] == Approx(0.537).margin(0.0051));
}

TEST_CASE("a kerb does not tilt the square beside it") {
    Level level;
    level.add_sheet({-15, 0, -15}, {15, 0, 15});
    level.add_box({10, 0, -15}, {15, 0.15, 15});
    const Baked baked(level);
    CHECK(baked.polygons() == 1);
    CHECK(baked.require_safe().height_error(0.9) <= 0.02);
}

TEST_CASE("floors 4 km apart keep their heights") {
    const Vec3 apart = GENERATE(Vec3{0, 4000.123, 0}, Vec3{4000, 0.123, 4000});
    Level level;
    level.add_sheet({-4, 0, -4}, {4, 0, 4});
    level.add_sheet(apart - Vec3{4, 0, 4}, apart + Vec3{4, 0, 4});
    const Baked baked(level);
    CHECK(baked.layer().frames.size() == 2);
    CHECK(baked.floors_at(1, 0.3).at(0) == Approx(0).margin(0.0051));
    CHECK(baked.floors_at(apart.x + 1, apart.z + 0.3).back() - apart.y == Approx(0).margin(0.0051));
}

TEST_CASE("a road longer than one frame is walked from end to end") {
    Level level;
    level.add_sheet({0, 0, 2}, {4000, 0, 6});
    const Baked baked(level);
    CHECK(baked.layer().frames.size() > 1);
    CHECK(length_of(baked.path({1, 0, 4}, {3999, 0, 4})) == Approx(3998));
}

TEST_CASE("a level 100 km from the origin bakes as it does there") {
    Level level = clutter(5);
    const Baked near(level);
    level.move(Transform::translation({3907 * 25.6, 300, -3907 * 25.6}));
    const Baked far(level);
    far.require_safe();
    CHECK(far.area() == Approx(near.area()).epsilon(0.002));
    CHECK(far.layer().component_count == near.layer().component_count);
}

TEST_CASE("a floor of unit boxes has no holes") {
    const double crack = GENERATE(0.0, 0.005);
    Level level;
    for (int index = 0; index < 144; ++index) {
        const Vec3 corner = to_vec(Int3{index % 12, -1, index / 12});
        level.add_box(corner, corner + Vec3{1 - crack, 1, 1 - crack});
    }
    level.move(placement(GENERATE(0, 30), {0.025, 0, 0.025}));
    const Baked baked(level);
    CHECK(baked.polygons() == 1);
    CHECK(baked.area() == Approx(10.8 * 10.8).epsilon(0.045));
}

TEST_CASE("hills that need more detail than one polygon holds are split") {
    Level level;
    for (int x = 0; x < 60; ++x) {
        for (int z = 0; z < 60; ++z) {
            const auto at = [&](int i, int k) { return Vec3{double(x + i), hill(x + i, z + k), double(z + k)}; };
            level.add_quad(at(0, 0), at(0, 1), at(1, 1), at(1, 0));
        }
    }
    const Baked baked(level);
    CHECK(baked.require_safe(4000).height_error(0.99) <= 0.25);
    CHECK(baked.polygons() > 1);
    CHECK(baked.polygons() <= 16);
    CHECK(baked.layer().component_count == 1);
}

TEST_CASE("clutter is safe for agents of all shapes, and no polygons overlap") {
    const std::array agents{Agent{}, Agent{.radius = 0.3, .height = 1.8, .climb = 0.35, .cell = 0.2},
                            Agent{.radius = 0, .height = 1.5, .climb = 0.9},
                            Agent{.radius = 1, .height = 3, .climb = 0.5, .slope = 60, .cell = 0.6, .cell_height = 1}};
    for (unsigned seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        Level level = clutter(seed);
        level.settings.agent = agents[seed % agents.size()];
        const Baked baked(level);
        CHECK(baked.warnings.empty());
        baked.require_safe(4000);
        CHECK(baked.fault() == kNoFault);
        baked.layer().for_each_region([&](const format::Region& region) {
            const Vec3 centre = format::WalkPolygon(region).outline().centre();
            const std::vector<double> floors = baked.floors_at(centre.x, centre.z);
            for (std::size_t i = 1; i < floors.size(); ++i) CHECK(floors[i] - floors[i - 1] > 0.5);
        });
    }
}

TEST_CASE("neither the order of triangles nor the thread count changes a byte") {
    Level level = clutter(3);
    level.settings.jump_down = 3;
    level.settings.jump_across = 2;
    level.settings.mantle = 1.5;
    std::string alone;
    with_threads(1, [&] { alone = Baked(level).bytes; });

    std::shuffle(level.scene.triangles.begin(), level.scene.triangles.end(), std::mt19937(1));
    std::shuffle(level.scene.triangle_areas.begin(), level.scene.triangle_areas.end(), std::mt19937(1));
    for (Triangle& triangle : level.scene.triangles)
        std::rotate(triangle.begin(), triangle.begin() + 1, triangle.end());
    with_threads(4, [&] { CHECK((Baked(level).bytes == alone)); });
}

TEST_CASE("the order in which faces erode a slope does not show") {
    Level level;
    level.settings.agent = {.radius = 0.6, .height = 1.8, .climb = 0.4, .cell = 0.1};
    level.settings.bounds = Box{{-6, -27, -6}, {6, 27, 6}};
    level.scene.triangles = {Triangle{{{3.1989, 0.3989, 7.8592}, {-2.5235, -0.0705, 3.256}, {-0.2811, 1.834, 9.9616}}},
                             Triangle{{{3.1989, 0.3989, 7.8592}, {-2.5235, -0.0705, 3.256}, {-0.2811, 1.834, 9.9616}}},
                             Triangle{{{3.1989, 0.3989, 7.8592}, {-2.5235, -0.0705, 3.256}, {-0.2811, 1.834, 9.9616}}}};
    std::ranges::sort(level.scene.triangles);
    const std::string first = Baked(level).bytes;
    while (std::ranges::next_permutation(level.scene.triangles).found) CHECK((Baked(level).bytes == first));
}

TEST_CASE("paths run straight on open ground, and take the short side of an obstacle") {
    Level level;
    level.add_sheet({-40, 0, -40}, {40, 0, 40});
    level.add_box({-0.5, 0, -2}, {0.5, 3, 12});
    for (const double x : {-30, -10, 10, 30}) level.add_box({x, 0, 30}, {x + 1, 3, 31});
    const Baked baked(level);
    CHECK(baked.path({-35, 0, 20}, {35, 0, 24}).size() == 2);
    CHECK(length_of(baked.path({-5, 0, 3}, {5, 0, 3})) == Approx(2 * std::hypot(3.9, 5.6) + 2.2).margin(0.25));
}

TEST_CASE("a snapped point locates as itself") {
    const Baked baked(clutter(7));
    for (int index = 0; index < 400; ++index) {
        const Vec3 p = to_vec(Int3{index % 20 - 10, index % 3, index / 20 - 10}) * 1.37;
        const auto snapped = runtime::locate(baked.layer(), p, 30);
        REQUIRE(snapped);
        const auto again = runtime::locate(baked.layer(), snapped->point, 1e-3);
        REQUIRE(again);
        CHECK(distance(again->point, snapped->point) < 1e-3);
    }
}
