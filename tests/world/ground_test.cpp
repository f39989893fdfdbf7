// Parts and obstacles on the ground.

#include "geometry/triangle_tree.hpp"
#include "kit/catch.hpp"
#include "world/ground_kit.hpp"

namespace navbake::test {
namespace {

using world::Obstacle, world::Refusal, world::World;

TEST_CASE("floors that meet are joined, and part again when one moves or goes") {
    const Module slab = make_slab();
    World world(slab.layer());
    const Transform turned = pose({100, 5, -40}, 33);
    const Vec3 from = turned(Vec3{-3, 0, 1}), to = turned(Vec3{15, 0, 1});
    REQUIRE(world.add(slab.blob, turned));
    const world::Id second = world.add(slab.blob, turned * pose({12, 0, 0})).id;
    CHECK(length_in(world, from, to) == Approx(18).epsilon(0.002));

    world.move(second, turned * pose({12.4, 0, 0}));
    CHECK(length_in(world, from, to) == kNoWay);
    world.move(second, turned * pose({12, 0.3, 2}));
    CHECK(length_in(world, from, to) == Approx(18).epsilon(0.02));

    world.remove(second);
    CHECK(length_in(world, from, to) == kNoWay);
    CHECK(samples_of(world.snapshot().layer()).size() == samples_of(slab.layer()).size());
}

TEST_CASE("a building carves the floor that it stands on, and a solid takes the floor inside it") {
    const Module yard = make_module({{{-20, -1, -20}, {20, 0, 20}}}), house = make_house();
    const Module rock = make_module({{{-3, -0.5, -3}, {3, 4, 3}}});
    World world(yard.layer());
    REQUIRE(world.add(yard.blob));
    const world::Id built = world.add(house.blob).id, placed = world.add(rock.blob, pose({12, 0, 12}, 20)).id;
    CHECK(length_in(world, {-8, 0, 0}, {0, 0.3, 0}) > 20);
    CHECK(length_in(world, {8, 0, 0}, {0, 0.3, 0}) == Approx(8).epsilon(0.03));
    CHECK(length_in(world, {12, 0, 12}, {12.5, 0, 12}) == kNoWay);

    world.remove(built);
    world.remove(placed);
    CHECK(length_in(world, {-8, 0, 0}, {12, 0, 12}) == Approx(std::hypot(20, 12)));
}

TEST_CASE("parts far above each other leave each other as they were baked") {
    const Module slab = make_slab();
    World world(slab.layer());
    REQUIRE(world.add(slab.blob));
    const world::Id upper = world.add(slab.blob, pose({0, 4, 0})).id;
    world.update();
    CHECK(samples_of(world.snapshot().layer()).size() == 2 * samples_of(slab.layer()).size());

    world.move(upper, pose({0, 2.5, 0}));
    CHECK(length_in(world, {-3, 0, 0}, {3, 0, 0}) == kNoWay);
}

TEST_CASE("a tilted part keeps its own up, joins its like, and carves and is carved by the rest") {
    const Module slab = make_slab(), house = make_house();
    const Transform ship = Transform::translation({0, 50, 0}) *
                           Transform::rotation(GENERATE(Vec3{90, 0, 0}, Vec3{180, 0, 0}, Vec3{25, 40, 70}));
    World world(slab.layer());
    REQUIRE(world.add(slab.blob));
    REQUIRE(world.add(slab.blob, ship));
    REQUIRE(world.add(slab.blob, ship * pose({12, 0, 0}, 90)));
    const Vec3 from = ship(Vec3{-3, 0, 0}), to = ship(Vec3{15, 0, 0});
    CHECK(length_in(world, from, to) == Approx(18).epsilon(0.002));
    CHECK(length_in(world, {-3, 0, 0}, {3, 0, 0}) == Approx(6));

    const world::Id crate = world.add(Obstacle::box({{5, 0, -2}, {7, 1, 2}}), ship).id;
    CHECK(length_in(world, from, to) == Approx(2 * std::hypot(7.7, 2.4) + 2.6).epsilon(0.01));
    world.remove(crate);

    // On its side, the floor of the house is a wall across the deck.
    REQUIRE(world.add(house.blob, ship * pose({0, 1, 0}) * Transform::rotation({0, 0, -90})));
    CHECK(length_in(world, from, to) > 20);
}

TEST_CASE("a slightly tilted ramp can be walked onto from the level ground") {
    const Module slab = make_slab();
    World world(slab.layer());
    const Transform ramp = pose({6, 0, 0}) * Transform::rotation({0, 0, 10}) * pose({6, 0, 0});
    REQUIRE(world.add(slab.blob));
    REQUIRE(world.add(slab.blob, ramp));
    CHECK(length_in(world, {0, 0, 0}, ramp(Vec3{-5.5, 0, 0})) == Approx(6.5).epsilon(0.02));
    CHECK(length_in(world, {0, 0, 0}, ramp(Vec3{4, 0, 0})) == Approx(16).epsilon(0.02));
}

TEST_CASE("jumps are made between parts, cut by obstacles, and go with their landing") {
    const Module slab = make_slab({.jumps = {.down = 3}});
    World world(slab.layer());
    REQUIRE(world.add(slab.blob, pose({0, 2.5, 0})));
    const world::Id lower = world.add(slab.blob, pose({12, 0, 0})).id;
    const Vec3 top{0, 2.5, 0}, foot{12, 0, 0};
    const double direct = length_in(world, top, foot);
    CHECK(direct == Approx(13.5).margin(0.7));
    CHECK(length_in(world, foot, top) == kNoWay);

    const world::Id crate = world.add(Obstacle::box({{6, 0, -2}, {8, 1, 2}})).id;
    CHECK(length_in(world, top, foot) == Approx(direct + 1).margin(0.6));
    world.remove(crate);
    CHECK(length_in(world, top, foot) == Approx(direct));

    world.move(lower, pose({12, -2, 0}));
    CHECK(length_in(world, top, {12, -2, 0}) == kNoWay);
}

TEST_CASE("a ladder leads to whichever part is at its far end") {
    const auto marker = [](Vec3 p) { return Box{p, p}.grown(0.1); };
    const Module slab = make_slab();
    const Module foot =
        make_slab({.markup = {{"nav_link_ladder_from", marker({5, 0, 0})}, {"nav_link_ladder_to", marker({7, 8, 0})}}});
    World world(slab.layer());
    REQUIRE(world.add(foot.blob));
    world.update();
    const world::Id top = world.add(slab.blob, pose({12, 8, 0})).id;
    CHECK(length_in(world, {12, 8, 0}, {0, 0, 0}) == Approx(10 + std::hypot(2, 8)).epsilon(0.01));

    REQUIRE(world.add(Obstacle::cylinder({6, 4, -1}, {6, 4, 1}, 0.2)));
    CHECK(length_in(world, {12, 8, 0}, {0, 0, 0}) == kNoWay);
    CHECK(world.remove(top) == Refusal::none);
}

TEST_CASE("each placement has its own doors, which stay closed when it moves and are forgotten when it goes") {
    const Module yard = make_module({{{-30, -1, -30}, {30, 0, 30}}});
    const Module house = make_house({.markup = {{"nav_area_door_01", {{3.88, 0, -0.9}, {3.92, 3, 0.9}}}}});
    World world(yard.layer());
    REQUIRE(world.add(yard.blob));
    const world::Id a = world.add(house.blob, pose({0, 0, -10}), "a").id;
    REQUIRE(world.add(house.blob, pose({0, 0, 10}, 50), "b"));

    world::Snapshot snapshot = world.snapshot();
    runtime::Query query(snapshot.layer());
    const auto can_enter = [&](Vec3 inside) {
        world.update();
        snapshot = world.snapshot();
        query.use(snapshot.layer());
        return length_in(query, {20, 0, 0}, inside) != kNoWay;
    };
    CHECK(can_enter({0, 0.3, -10}));
    REQUIRE(query.filter.set_volume_open("a/door_01", false));
    CHECK_FALSE(can_enter({0, 0.3, -10}));
    CHECK(can_enter({0, 0.3, 10}));

    world.move(a, pose({-15, 0, -10}, 120));
    CHECK_FALSE(can_enter({-15, 0.3, -10}));
    world.remove(a);
    world.update();
    REQUIRE(world.add(house.blob, pose({-15, 0, -10}), "c"));
    CHECK(can_enter({-15, 0.3, -10}));
}

TEST_CASE("paths keep the radius from a turned box, a cylinder and a hull, and no further than they must") {
    const Module yard = make_module({{{-20, -1, -20}, {20, 0, 20}}}, {.has_geometry = false});
    const auto [obstacle, placed, half_width] = GENERATE(table<Obstacle, Transform, double>({
        {Obstacle::box({{-1, 0, -1}, {1, 2, 1}}), pose({}, 45), std::sqrt(2)},
        {Obstacle::cylinder({}, {0, 2, 0}, 2), Transform{}, 2},
        {Obstacle::hull(std::array<Vec3, 4>{{{0, 0, 3}, {0, 0, -3}, {1, 0, 0}, {0, 2, 0}}}), Transform{}, 3},
        // Only the foot of a leaning beam is lower than the agent's head.
        {Obstacle::cylinder({0, 0, 0}, {0, 10, 10}, 0.01), Transform{}, 0},
    }));
    World world(yard.layer());
    REQUIRE(world.add(yard.blob));
    const world::Id id = world.add(obstacle, placed).id;
    const double detour = 2 * std::hypot(10, half_width + kWalker.radius);
    CHECK(length_in(world, {-10, 0, 0}, {10, 0, 0}) >= detour - 1e-6);
    CHECK(length_in(world, {-10, 0, 0}, {10, 0, 0}) < detour + 0.1);
    CHECK(length_in(world, {-10, 0, 4}, {10, 0, 4}) == Approx(20));

    world.move(id, pose({0, 2, 0}));
    CHECK(length_in(world, {-10, 0, 0}, {10, 0, 0}) == Approx(20));
}

TEST_CASE("an obstacle with an area type has a cost, and closes by its own name") {
    const Module lane = make_module({{{-20, -1, -4}, {20, 0, 4}}});
    World world(lane.layer());
    REQUIRE(world.add(lane.blob));
    Obstacle fire = Obstacle::box({{-1, 0, -5}, {1, 1, 2}});
    fire.area = "fire";
    fire.name = "blaze";
    REQUIRE(world.add(fire));
    world.update();

    const world::Snapshot snapshot = world.snapshot();
    runtime::Query query(snapshot.layer());
    CHECK(snapshot.layer().areas[*query.area_at({0, 0, 0})].name == "fire");
    CHECK(query.area_at({1.2, 0, 0}) == 0);
    CHECK(length_in(query, {-10, 0, 0}, {10, 0, 0}) == Approx(20));
    REQUIRE(query.filter.set_area_cost("fire", 50));
    CHECK(length_in(query, {-10, 0, 0}, {10, 0, 0}) == Approx(2 + 2 * std::hypot(9, 2)).epsilon(0.003));
    REQUIRE(query.filter.set_volume_open("blaze", false));
    CHECK(length_in(query, {-10, 0, 0}, {10, 0, 0}) == Approx(2.5 + 2 * std::hypot(8.75, 2.4)).epsilon(0.003));
}

TEST_CASE("hundreds of obstacles on one polygon are all kept clear of, and all give their space back") {
    const Module yard = make_module({{{-40, -1, -40}, {40, 0, 40}}});
    World world(yard.layer());
    REQUIRE(world.add(yard.blob));
    std::vector<world::Id> ids;
    std::vector<Triangle> triangles;
    for (int i = 0; i < 400; ++i) {
        const Box box{{-0.5, 0, -0.5}, {0.5, 2, 0.5}};
        const Transform placed = pose({i % 20 * 3.5 - 33, 0, std::floor(i / 20.0) * 3.5 - 33}, i * 7);
        ids.push_back(world.add(Obstacle::box(box), placed).id);
        std::ranges::transform(box_triangles(box), std::back_inserter(triangles), placed);
        if (i % 50 == 0) world.update();
    }
    CHECK(length_in(world, {-38, 0, -37}, {38, 0, 36}) == Approx(std::hypot(76, 73)).epsilon(0.04));

    const TriangleTree crates(triangles);
    const auto is_clear = [&](Vec3 p) { return crates.is_clear(p + Vec3{0, 1, 0}, p + Vec3{0, 1, 0}, kWalker.radius); };
    CHECK(std::ranges::all_of(samples_of(world.snapshot().layer()), is_clear));

    for (const world::Id id : ids) world.remove(id);
    world.update();
    CHECK(samples_of(world.snapshot().layer()).size() == samples_of(yard.layer()).size());
}

TEST_CASE("poses and obstacles are in the input's axes") {
    const Module slab = make_module({{{-6, -6, -1}, {6, 6, 0}}}, {.up = Axis::z});
    World world(slab.layer());
    REQUIRE(world.add(slab.blob));
    REQUIRE(world.add(slab.blob, Transform::translation({0, 12, 0}) * Transform::rotation({0, 0, 90})));
    CHECK(length_in(world, {0, 0, 0}, {0, 12, 0}) == Approx(12));
    REQUIRE(world.add(Obstacle::box({{-7, 5, 0}, {7, 6, 1}})));
    CHECK(length_in(world, {0, 0, 0}, {0, 12, 0}) == kNoWay);
}

}  // namespace
}  // namespace navbake::test
