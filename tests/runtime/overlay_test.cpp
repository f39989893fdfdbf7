#include "runtime/overlay.hpp"

#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {

using namespace runtime;

namespace {

std::vector<Box> crates(const World& world, Random& random, int count, double spread) {
    std::vector<Box> boxes;
    for (int i = 0; i < count; ++i) {
        Vec3 middle = random.within(world.room.grown(spread));
        if (world.kind() == LayerKind::walk) middle.y = 0;
        boxes.push_back(Box{middle, middle + random.within({{}, Vec3::all(1)})}.grown(0.1));
    }
    return boxes;
}

/// The world with the obstacles as its only blocks.
World only(World world, std::vector<Box> obstacles) {
    world.room = world.room.grown(100);
    world.blocks = std::move(obstacles);
    return world;
}

}  // namespace

TEST_CASE("paths round 100 obstacles keep their radius from all, and are as before once they are gone") {
    for (const World& world : {ground_world(21), flight_world(21), flight_world(22, true)}) {
        const blob::File file = world.baked();
        const bool is_open = file.layer().open_outside;
        Random random(21);
        const World obstacles = only(world, crates(world, random, 100, is_open ? 4 : 0));
        const Overlay overlay(file.layer(), obstacles.blocks);
        Query query(file.layer(), 512), plain(file.layer());
        int found = 0;
        for (int i = 0; i < 60; ++i) {
            const Vec3 a = is_open ? random.within(world.room.grown(9)) : world.free_point(random);
            const Vec3 b = is_open ? random.within(world.room.grown(9)) : world.free_point(random);
            query.use(overlay.layer());
            const Path path = query.find_path(a, b, {.smooth = i % 3 == 0});
            REQUIRE((path.status == Status::ok) == query.connected(a, b));
            found += path.status == Status::ok ? 1 : 0;
            REQUIRE(obstacles.clearance(path.points) >= kBakedRadius);
            REQUIRE(world.clearance(path.points) > -1e-6);
            query.use(file.layer());
            REQUIRE(std::ranges::equal(query.find_path(a, b).points, plain.find_path(a, b).points));
        }
        CHECK(found > 50);
    }
}

TEST_CASE("an obstacle splits only what it touches, and only on its own storey") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    const std::array boxes{Box{{14, 0, -1}, {15, 1, 11}}, Box{{4, 2.5, -1}, {5, 4, 11}},
                           Box{{24, -3, -1}, {25, -1, 11}}};
    const Overlay overlay(file.layer(), boxes);
    Query query(overlay.layer()), plain(file.layer());
    for (const double x : {4.5, 24.5, 45.0}) CHECK(query.locate({x, 0, 5})->region == plain.locate({x, 0, 5})->region);
    CHECK_FALSE(query.locate({14.5, 0, 5}));
    CHECK_FALSE(query.connected({1, 0, 5}, {29, 0, 5}));
    CHECK(query.find_path({17, 0, 2}, {45, 0, 2}).length == Approx(28));
    CHECK(query.nearest_wall({12, 0, 5}, 9)->distance == Approx(2 - kBakedRadius).margin(0.002));

    const Overlay over_lift(overlay.layer(), std::array{Box{{34, 0, 0}, {35, 1, 4}}});
    query.use(over_lift.layer());
    CHECK(query.find_path({17, 0, 2}, {45, 0, 2}).status == Status::no_path);
    CHECK_FALSE(query.locate({14.5, 0, 5}));
}

TEST_CASE("a wider agent keeps its clearance, and takes the ways that are wide enough") {
    constexpr double kWider = 0.4;
    for (const World& world : {ground_world(23), ground_world(24, 12, 1), flight_world(23)}) {
        const blob::File file = world.baked();
        const Overlay overlay(file.layer(), {}, kBakedRadius + kWider);
        Query query(overlay.layer());
        // Blocks grown with square corners leave less room than the agent needs, so any way there must be found.
        World grown = world;
        grown.room = world.room.grown(-kWider);
        for (Box& block : grown.blocks) block = block.grown(kWider + 0.01);
        Random random(23);
        int found = 0;
        for (int i = 0; i < 50; ++i) {
            const Vec3 a = grown.free_point(random), b = grown.free_point(random);
            const Path path = query.find_path(a, b);
            found += path.status == Status::ok ? 1 : 0;
            REQUIRE(world.clearance(path.points) > kWider - 1e-6);
            const double known = world.kind() == LayerKind::walk ? grown.shortest(a, b) : kHuge;
            if (known == kHuge) continue;
            REQUIRE(path.status == Status::ok);
            REQUIRE(flat_length(path.points) < known * 1.05);
        }
        CHECK(found > 40);
    }
}

}  // namespace navbake::test
