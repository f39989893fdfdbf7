// What settings and markers add to the surface, and take from it.

#include "geometry/distance.hpp"
#include "kit/catch.hpp"
#include "level.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

Level yard() {
    Level level;
    level.add_sheet({-10, 0, -10}, {10, 0, 10});
    return level;
}

/// A yard with a closed block in it, 3 m high.
Level yard_with_block() {
    Level level = yard();
    level.add_box({-3, 0, -3}, {3, 3, 3});
    return level;
}

Level chasm(double width) {
    Level level;
    level.add_box({-6, -1, -3}, {0, 0, 3});
    level.add_box({width, -1, -3}, {width + 6, 0, 3});
    level.settings.jump_across = 2;
    return level;
}

std::string refusal(const Level& level) {
    const Error error = error_of([&] { Baked{level}; });
    CHECK(error.code() == Exit::nothing_navigable);
    return error.what();
}

}  // namespace

TEST_CASE("there is no surface inside a closed solid, unless solids are hollow") {
    Level level = yard_with_block();
    CHECK(Baked(level).floors_at(0.1, 0.3) == std::vector{3.0});
    level.settings.hollow = true;
    CHECK(Baked(level).floors_at(0.1, 0.3) == std::vector{0.0, 3.0});
}

TEST_CASE("seeds drop the roofs") {
    Level level = yard();
    level.add_box({-3, 2.2, -3}, {3, 2.3, 3});
    // At eye level, the seed is nearer to the roof than to its floor.
    level.settings.seeds = {{0, 1.7, 0}, {90, 0, 0}};
    const Baked baked(level);
    CHECK(baked.floors_at(0.1, 0.3) == std::vector{0.0});
    REQUIRE(baked.warnings.size() == 1);
    CHECK(baked.warnings[0].position == Vec3{90, 0, 0});

    level.settings.keep_islands = true;
    CHECK(Baked(level).floors_at(0.1, 0.3).size() == 2);
}

TEST_CASE("a tiny island goes, unless it is asked for or is all there is") {
    Level table;
    table.add_box({-1, 0, -1}, {1, 1.2, 1});
    CHECK(Baked(table).polygons() == 1);

    Level level = yard();
    level.add(table.scene.triangles);
    CHECK(Baked(level).layer().component_count == 1);
    level.settings.keep_islands = true;
    CHECK(Baked(level).layer().component_count == 2);
}

TEST_CASE("bounds cut the surface without eroding it, and walls beyond them still count") {
    Level level = yard();
    level.add_box({3.3, 0, -10}, {4, 3, 10});
    level.settings.bounds = Box{{-3, -1, -1.5}, {3, 1, 4.5}};
    const Box bounds = Baked(level).layer().bounds;
    CHECK(bounds.lo.x == Approx(-3));
    CHECK(bounds.lo.z == Approx(-1.5));
    CHECK(bounds.hi.z == Approx(4.5));
    CHECK(bounds.hi.x == Approx(2.67).margin(0.03));
}

TEST_CASE("area types come from triangles and from volumes, and their borders are open") {
    Level level;
    level.add_sheet({-10, 0, -10}, {5, 0, 10});
    level.add_sheet({5, 0, -10}, {10, 0, 10}, 1);
    scene::Volume pond{"pond", box_triangles({{-2, -1, -2}, {2, 1, 2}}), 1};
    for (Triangle& triangle : pond.triangles) triangle = placement(30, {-2, 0, 0})(triangle);
    level.scene.area_volumes.push_back(pond);
    const Baked baked(level);
    baked.require_safe();
    CHECK(baked.area(1) == Approx(4.4 * 18.8 + 16).epsilon(0.02));
    CHECK(baked.area() == Approx(18.8 * 18.8).epsilon(0.01));
    // The margin round the pond has polygons of its own, and round corners.
    CHECK(baked.polygons() <= 64);
    CHECK(length_of(baked.path({-8, 0, 0}, {8, 0, 0})) == Approx(16));
}

TEST_CASE("a blocked volume is kept clear by the radius, and nobody stands on it") {
    Level level = yard();
    level.scene.blocked_volumes.push_back({"pit", box_triangles({{-3, 0, -3}, {3, GENERATE(0.3, 4.0), 3}})});
    const Baked baked(level);
    CHECK(baked.floors_at(0.1, 0.3).empty());
    CHECK(baked.floors_at(3.55, 0.3).empty());
    CHECK(baked.floors_at(3.7, 0.3).size() == 1);
}

TEST_CASE("an authored link leads one way or both, and carries the flood from a seed") {
    const bool two_way = GENERATE(false, true);
    Level level = yard_with_block();
    level.scene.links = {{"ladder", {3.2, 0, 0}, {2.9, 3, 0}, two_way}, {"lost", {8, 0, 8}, {50, 0, 0}}};
    level.settings.seeds = {{8, 0, 0}};
    const Baked baked(level);
    CHECK(baked.connects({8, 0, 0}, {0, 3, 0}));
    CHECK(baked.connects({0, 3, 0}, {8, 0, 0}) == two_way);
    CHECK(baked.layer().link_names.at(baked.joins(JoinKind::authored).at(0).name - 1) == "ladder");
    REQUIRE(baked.warnings.size() == 1);
    CHECK(mentions(baked.warnings[0].message, "lost"));
}

TEST_CASE("drops and mantles keep to their heights and directions") {
    Level level = yard_with_block();
    level.settings.jump_down = GENERATE(0.0, 2.9, 3.0);
    level.settings.mantle = GENERATE(0.0, 2.9, 3.0);
    const Baked baked(level);
    CHECK(baked.connects({0, 3, 0}, {8, 0, 0}) == (level.settings.jump_down == 3));
    CHECK(baked.connects({8, 0, 0}, {0, 3, 0}) == (level.settings.mantle == 3));
}

TEST_CASE("a drop runs along the whole ledge, except where a railing is in the way") {
    Level level = yard_with_block();
    level.add_box({2.9, 3, -3}, {3, 4.1, 0});
    level.settings.jump_down = 4;
    double stretches = 0;
    for (const Join& join : Baked(level).joins(JoinKind::jump_down)) {
        stretches += distance(join.start_a, join.start_b);
        for (const double fraction : {0.0, 0.5, 1.0}) {
            const Vec3 start = lerp(join.start_a, join.start_b, fraction), end = lerp(join.end_a, join.end_b, fraction);
            CHECK(segment_distance(flat(start), flat(end), {2.9, 0, -3}, {2.9, 0, 0}) >= 0.6);
            CHECK(std::max(std::abs(end.x), std::abs(end.z)) >= 3.6);
        }
    }
    CHECK(stretches > 13);
}

TEST_CASE("a leap crosses a gap both ways, but not a wider one or a wall") {
    const Baked narrow(chasm(2));
    CHECK(narrow.connects({-3, 0, 0}, {5, 0, 0}));
    CHECK(narrow.connects({5, 0, 0}, {-3, 0, 0}));
    CHECK(narrow.joins(JoinKind::jump_across).size() == 2);
    CHECK(Baked(chasm(2.2)).layer().joins.empty());

    Level walled = chasm(2);
    walled.add_box({0.9, 1, -4}, {1, 1.1, 4});
    CHECK(Baked(walled).layer().joins.empty());
}

TEST_CASE("an empty bake names the setting that removed the last floor") {
    Level narrow, low, steep, buried = yard(), cropped = yard(), blocked = yard(), lost = yard();
    narrow.add_sheet({0, 0, 0}, {1, 0, 10});
    CHECK(mentions(refusal(narrow), "lower --radius"));

    low = yard();
    low.add_quad({-10, 1.5, -10}, {10, 1.5, -10}, {10, 1.5, 10}, {-10, 1.5, 10});
    CHECK(mentions(refusal(low), "lower --height"));

    steep.add_sheet({0, 0, 0}, {10, 20, 10});
    CHECK(mentions(refusal(steep), "--slope"));

    cropped.settings.bounds = Box{{30, -1, 30}, {40, 1, 40}};
    CHECK(mentions(refusal(cropped), "--bounds"));

    blocked.scene.blocked_volumes.push_back({"all", box_triangles({{-20, -1, -20}, {20, 3, 20}})});
    CHECK(mentions(refusal(blocked), "nav_block"));

    lost.settings.seeds = {{0, 50, 0}};
    CHECK(mentions(refusal(lost), "--seed"));

    buried.add_box({-11, -1, -11}, {11, 5, 11});
    buried.settings.bounds = Box{{-12, -1, -12}, {12, 1, 12}};
    CHECK(mentions(refusal(buried), "--hollow"));
}
