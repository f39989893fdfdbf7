#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {

using namespace runtime;

namespace {

/// Calls `check(world, query, random)` many times, on the ground and in flight.
template <class Check>
void for_many(int count, Check&& check) {
    for (const World& world : {ground_world(11), ground_world(12), flight_world(11), flight_world(12)}) {
        const blob::File file = world.baked();
        Query query(file.layer());
        Random random(7);
        for (int i = 0; i < count; ++i) check(world, query, random);
    }
}

Vec3 any_point(const World& world, Random& random) {
    const Vec3 p = random.within(world.room.grown(2));
    return world.kind() == LayerKind::walk ? flat(p) : p;
}

}  // namespace

TEST_CASE("locate and nearest agree with a look at every region, and a snapped point locates") {
    for_many(100, [](const World& world, Query& query, Random& random) {
        const Vec3 p = any_point(world, random);
        REQUIRE(query.locate(p).has_value() == (world.clearance(p) >= 0));
        double least = kHuge;
        query.layer().for_each_region([&](const Region& region) {
            least = std::min(least, distance(closest_point(world.kind(), region, p), p));
        });
        const Place nearest = query.nearest(p, 50).value();
        REQUIRE(distance(nearest.point, p) == Approx(least).margin(1e-9));
        REQUIRE(distance(query.locate(nearest.point).value().point, nearest.point) < 1e-9);
    });
}

TEST_CASE("a ray stops at the first wall, and faces away from it") {
    for_many(200, [](const World& world, Query& query, Random& random) {
        const Vec3 a = world.free_point(random), b = any_point(world, random);
        const Hit hit = query.raycast(a, b).value();
        REQUIRE(hit.fraction == Approx(world.free_fraction(a, b)).margin(1e-5));
        if (world.clearance(b) > 0) REQUIRE(query.reaches_directly(a, b) == hit.is_clear());
        if (hit.is_clear()) return;
        REQUIRE(world.clearance(hit.point) >= 0);
        REQUIRE(world.clearance(hit.point - hit.normal * 1e-3) < 0);
    });
}

TEST_CASE("a sweep stops where the clearance first runs out") {
    for_many(50, [](const World& world, Query& query, Random& random) {
        const Vec3 a = world.free_point(random, 0.5), b = any_point(world, random);
        const Hit hit = query.sweep(a, b, kBakedRadius + 0.4).value();
        REQUIRE(world.clearance(std::array{a, hit.point}) > 0.4 - 1e-6);
        if (!hit.is_clear()) REQUIRE(world.clearance(hit.point) == Approx(0.4).margin(1e-6));
    });
}

TEST_CASE("the nearest wall is as far away as the nearest block") {
    for_many(100, [](const World& world, Query& query, Random& random) {
        const Vec3 p = world.free_point(random);
        const NearestWall wall = query.nearest_wall(p, 3).value();
        REQUIRE(wall.distance == Approx(std::min(3.0, world.clearance(p))).margin(1e-9));
        if (wall.distance < 3) REQUIRE(world.clearance(wall.point) == Approx(0).margin(1e-9));
    });
}

TEST_CASE("moving along the surface stays in free space and gains on the goal") {
    for_many(100, [](const World& world, Query& query, Random& random) {
        const Vec3 a = world.free_point(random), b = any_point(world, random);
        const Vec3 end = query.move_along_surface(a, b).value().point;
        REQUIRE(world.clearance(end) > -1e-9);
        REQUIRE(distance(end, b) < distance(a, b) * (1 - world.free_fraction(a, b)) + 1e-3);
    });
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    CHECK(distance(Query(file.layer()).move_along_surface({2, 0, 8}, {18, 0, 14})->point, {18, 0, 10}) < 1e-3);
}

TEST_CASE("a flood gives each region once, at about the length of the way to it") {
    for_many(2, [](const World& world, Query& query, Random& random) {
        const Vec3 p = world.free_point(random);
        std::vector<Reached> reached(query.layer().id_count + 1);
        REQUIRE(query.flood(p, 1e9, reached).size() == query.layer().id_count);
        for (std::size_t i = 0; i < query.layer().id_count; i += 23) {
            const Vec3 nearest = closest_point(world.kind(), query.layer().region(reached[i].region), p);
            REQUIRE(reached[i].cost >= distance(p, nearest) - 1e-9);
            if (world.kind() == LayerKind::walk) REQUIRE(reached[i].cost <= world.shortest(p, nearest) * 1.2 + 1e-9);
        }
    });
}

TEST_CASE("random points are reachable and spread by area") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    Query query(file.layer());
    std::array<int, 10> counts{};
    for (int seed = 0; seed < 4000; ++seed) ++counts.at(int(query.random_point({5, 0, 5}, 1e9, seed)->point.x / 5));
    for (int strip = 0; strip < 10; ++strip) CHECK(counts[strip] == Approx(strip / 2 == 3 ? 0 : 500).epsilon(0.15));
    for (int seed = 0; seed < 20; ++seed) CHECK(query.random_point({45, 0, 5}, 1e9, seed)->point.x >= 40);

    for_many(10, [](const World& world, Query& other, Random& random) {
        REQUIRE(world.clearance(other.random_point(world.free_point(random), 9, random.below(999))->point) >= 0);
    });
}

TEST_CASE("queries speak the input's axes, in a frame that is turned and far from the origin") {
    World world = ground_world(13);
    const Transform place = Transform::translation({90000, 7, -40000}) * Transform::rotation({0, 33, 0});
    blob::Frame& frame = world.model.layers[0].frames[0];
    frame.to_layer = place * frame.to_layer;
    world.model.up = Axis::z;
    const blob::File file = world.baked();
    Query query(file.layer());
    Random random(13);
    for (int i = 0; i < 60; ++i) {
        const Vec3 a = world.free_point(random), b = world.free_point(random);
        const Vec3 from = from_y_up(place(a), Axis::z), to = from_y_up(place(b), Axis::z);
        REQUIRE(query.floor_height(from + Vec3{0, 0, 1}).value() == Approx(7));
        REQUIRE(query.connected(from, to));
        REQUIRE(query.raycast(from, to)->fraction == Approx(world.free_fraction(a, b)).margin(1e-5));
        REQUIRE(query.find_path(from, to).length == Approx(world.shortest(a, b)).epsilon(0.05));
    }
}

}  // namespace navbake::test
