#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "runtime/cheapest.hpp"
#include "runtime/follower.hpp"
#include "runtime/overlay.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {

using namespace runtime;

namespace {

std::vector<Vec3> copy_of(const Path& path) { return {path.points.begin(), path.points.end()}; }

double sharpest_turn(std::span<const Vec3> line) {
    double sharpest = 0;
    for (std::size_t i = 2; i < line.size(); ++i)
        sharpest =
            std::max(sharpest, distance(normalized(line[i] - line[i - 1]), normalized(line[i - 1] - line[i - 2])));
    return sharpest;
}

}  // namespace

TEST_CASE("ground paths are clear and the shortest, however thin the polygons") {
    constexpr int kWorlds = 6, kPaths = 50;
    for (int seed = 0; seed < kWorlds; ++seed) {
        const World world = ground_world(seed);
        const blob::File file = world.baked();
        Query query(file.layer());
        Random random(seed);
        for (int i = 0; i < kPaths; ++i) {
            const Vec3 a = world.free_point(random), b = world.free_point(random);
            const Path path = query.find_path(a, b);
            REQUIRE(path.status == Status::ok);
            REQUIRE(world.clearance(path.points) > -1e-9);
            // Every bend is at a wall, and none is on open ground.
            for (const Vec3& bend : path.points.subspan(1, path.points.size() - 2))
                REQUIRE(world.clearance(bend) < 1e-9);
            const double shortest = world.shortest(a, b);
            REQUIRE(path.length == Approx(shortest).epsilon(1e-9));
            REQUIRE(query.find_path(a, b, {.exact = true}).length == Approx(shortest).epsilon(1e-9));
        }
    }
}

TEST_CASE("paths between the corners of polygons are clear and short") {
    const World world = ground_world(9);
    const blob::File file = world.baked();
    const Layer& layer = file.layer();
    Query query(layer);
    Random random(9);
    const auto corner = [&] {
        return WalkPolygon(layer.region(random.below(int(layer.id_count)))).outline()[random.below(3)];
    };
    for (int i = 0; i < 200; ++i) {
        const Vec3 a = corner(), b = corner();
        const Path path = query.find_path(a, b);
        REQUIRE(path.status == Status::ok);
        REQUIRE(world.clearance(path.points) > -1e-9);
        REQUIRE(path.length <= world.shortest(a, b) + 1e-6);
    }
}

TEST_CASE("a path does not depend on what its query has searched before") {
    const blob::File file = ground_world(7).baked();
    Query used(file.layer(), {.nodes = 64});
    Random random(7);
    for (int i = 0; i < 100; ++i) {
        const Vec3 a = used.centre(random.below(int(file.layer().id_count)));
        const Vec3 b = used.centre(random.below(int(file.layer().id_count)));
        REQUIRE((copy_of(used.find_path(a, b)) == copy_of(Query(file.layer(), {.nodes = 64}).find_path(a, b))));
    }
}

TEST_CASE("paths over dear, cheap and closed ground are about the cheapest, round obstacles too") {
    for (const float cost : {0.2F, 1.5F, 10.0F, 200.0F, Filter::kClosed}) {
        CAPTURE(cost);
        World world = ground_world(8, 6);
        blob::Piece& piece = world.model.layers[0].pieces[0];
        Random random(8);
        for (RegionId id = 0; id < piece.size(); ++id) piece.areas.push_back(random.below(4) == 0 ? 1 : 0);
        world.model.areas.push_back({"mud"});
        const blob::File file = world.baked();
        const Overlay crate(file.layer(), std::array{Box{world.room.centre(), world.room.centre()}.grown(1)});
        for (const Layer* layer : {&file.layer(), &crate.layer()}) {
            Query query(*layer);
            query.filter.set_area_cost("mud", cost);
            const SampleGraph graph(*layer, query.filter, 8);
            for (int i = 0; i < 10; ++i) {
                const Place a = *query.nearest(world.free_point(random), 9),
                            b = *query.nearest(world.free_point(random), 9);
                if (query.area_at(a.point) != layer->region(a.region).area() ||
                    query.area_at(b.point) != layer->region(b.region).area())
                    continue;
                const double known = graph.cheapest(a, b);
                for (const bool exact : {false, true}) {
                    const Path path = query.find_path(a.point, b.point, {.exact = exact});
                    REQUIRE((path.status == Status::ok) == (known < kHuge));
                    CHECK(cost_of(query, path) <= known * (exact ? 1.005 : 1.02));
                }
            }
        }
    }
}

TEST_CASE("a path leaves mud for the road beside it, at the critical angle") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    Query query(file.layer());
    query.filter.set_area_cost("water", 10);
    const Path path = query.find_path({10.2, 0, 1}, {10.3, 0, 9});
    CHECK(path.points.size() == 4);
    CHECK(cost_of(query, path) == Approx(8 + 0.5 * std::sqrt(99)).epsilon(1e-4));
}

TEST_CASE("ground paths follow the floor, smoothed or not") {
    const World world = ground_world(3, 12, 1.5);
    const blob::File file = world.baked();
    Query query(file.layer());
    Random random(3);
    for (int i = 0; i < 40; ++i) {
        const Path path = query.find_path(world.free_point(random), world.free_point(random), {.smooth = i % 2 == 0});
        REQUIRE(path.status == Status::ok);
        for (std::size_t k = 1; k < path.points.size(); ++k) {
            const Vec3 p = lerp(path.points[k - 1], path.points[k], random.between(0, 1));
            REQUIRE(query.floor_height(p).value_or(1e9) == Approx(p.y).margin(0.021));
        }
    }
}

TEST_CASE("a path along a wall follows the floor there, at any angle") {
    for (int degrees = 1; degrees < 90; degrees += 11) {
        World world = ground_world(3, 0, 1.5);
        Transform& place = world.model.layers[0].frames[0].to_layer;
        place = Transform::rotation({0, double(degrees), 0}) * place;
        const blob::File file = world.baked();
        Query query(file.layer());
        const Path path =
            query.find_path({}, Transform::rotation({0, double(degrees), 0})(Vec3{world.room.hi.x, 0, 0}));
        REQUIRE(path.status == Status::ok);
        for (std::size_t k = 1; k < path.points.size(); ++k) {
            const Vec3 p = lerp(path.points[k - 1], path.points[k], 0.5);
            REQUIRE(query.floor_height(p).value_or(1e9) == Approx(p.y).margin(0.021));
        }
    }
}

TEST_CASE("a search in slices gives the path of a search in one go") {
    for (const World& world : {ground_world(1), flight_world(1)}) {
        const blob::File file = world.baked();
        Query query(file.layer());
        Random random(1);
        int slices = 0;
        for (int i = 0; i < 30; ++i) {
            const Vec3 a = world.free_point(random), b = world.free_point(random);
            const std::vector<Vec3> whole = copy_of(query.find_path(a, b));
            query.begin_path(a, b);
            Path path;
            for (; (path = query.continue_path(2)).status == Status::searching; ++slices) CHECK(query.raycast(b, a));
            REQUIRE(path.status == Status::ok);
            REQUIRE((copy_of(path) == whole));
        }
        CHECK(slices > 30);
    }
}

TEST_CASE("splines stay clear, keep their ends and take the edge off bends") {
    for (const World& world : {ground_world(2), flight_world(2)}) {
        const blob::File file = world.baked();
        Query query(file.layer());
        Random random(2);
        double before = 0, after = 0;
        for (int i = 0; i < 60; ++i) {
            const Vec3 a = world.free_point(random), b = world.free_point(random);
            const Path taut = query.find_path(a, b);
            before += sharpest_turn(taut.points);
            const Path smooth = query.find_path(a, b, {.smooth = true});
            after += sharpest_turn(smooth.points);
            REQUIRE(world.clearance(smooth.points) > -1e-6);
            REQUIRE((smooth.points.front() == a && smooth.points.back() == b));
            REQUIRE(smooth.length < taut.length * 1.1);
        }
        CHECK(after < before / 2);
    }
}

TEST_CASE("links are one-way and can be switched off, and a partial path ends nearest to the goal") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    Query query(file.layer());
    const Vec3 shore{25, 0, 2}, island{45, 0, 2};
    CHECK((copy_of(query.find_path(shore, island)) == std::vector<Vec3>{shore, {29, 0, 2}, {41, 0, 2}, island}));
    CHECK(query.find_path(island, shore).status == Status::no_path);

    CHECK(query.filter.set_link_open("lift", false));
    CHECK_FALSE(query.filter.set_link_open("ladder", false));
    CHECK(query.find_path(shore, island).status == Status::no_path);
    const Path partial = query.find_path({1, 0, 2}, island, {.partial = true});
    CHECK(partial.status == Status::partial);
    CHECK((partial.points.back() == Vec3{30, 0, 2}));
    CHECK((query.find_path(shore, {5, 0, 90}, {.partial = true}).points.back() == Vec3{5, 0, 10}));

    query.filter.set_link_open("lift", true);
    CHECK(query.find_path(shore, island).length == Approx(20));
    query.filter.set_kind_open(JoinKind::authored, false);
    CHECK(query.find_path(shore, island).status == Status::no_path);
}

TEST_CASE("a closed area stops paths and rays, and a flood counts its cost") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    Query query(file.layer());
    const Vec3 a{5, 0, 0.5}, b{25, 0, 9.5};
    CHECK(query.reaches_directly(a, b));
    std::array<Reached, 4> reached;
    REQUIRE(query.flood({5, 0, 5}, 36, reached).size() == 3);
    CHECK(reached[2].cost == Approx(5 + 10 * 3));

    CHECK(query.filter.set_area_cost("water", Filter::kClosed));
    CHECK(query.find_path(a, b).status == Status::no_path);
    CHECK(query.raycast(a, b)->fraction == Approx(0.25));
    CHECK_FALSE(query.reaches_directly(a, b));
}

TEST_CASE("paths go round closed areas") {
    for (World world : {ground_world(4, 0), flight_world(4)}) {
        blob::Piece& piece = world.model.layers[0].pieces[0];
        Random random(4);
        for (RegionId id = 0; id < piece.size(); ++id) piece.areas.push_back(random.below(8) == 0 ? 1 : 0);
        world.model.areas.push_back({"fire"});
        const blob::File file = world.baked();
        Query query(file.layer());
        query.filter.set_area_cost("fire", Filter::kClosed);
        int found = 0;
        for (int i = 0; i < 40; ++i) {
            // An agent that starts in the area may cross it to leave.
            Vec3 from = world.free_point(random);
            while (query.area_at(from) != 0) from = world.free_point(random);
            const Path path = query.find_path(from, world.free_point(random), {.smooth = i % 2 == 0});
            found += path.status == Status::ok ? 1 : 0;
            for (std::size_t k = 1; k < path.points.size() * 8 && k / 8 + 1 < path.points.size(); ++k) {
                // A path may run along the area's rim.
                const Vec3 p = lerp(path.points[k / 8], path.points[k / 8 + 1], double(k % 8) / 8);
                bool is_outside = false;
                file.layer().for_each_near(Box{p, p}.grown(1e-3), [&](const Region& region) {
                    is_outside |= region.area() == 0 && distance(closest_point(world.kind(), region, p), p) < 1e-6;
                });
                REQUIRE(is_outside);
            }
        }
        CHECK(found > 15);
    }
}

TEST_CASE("a follower catches a moving target without a jump or a step through a wall") {
    for (const World& world : {ground_world(5), flight_world(5)}) {
        const blob::File file = world.baked();
        Query query(file.layer());
        Random random(5);
        Follower follower(world.free_point(random), {.tolerance = 0.5, .budget = 8});
        Vec3 target;
        for (int tick = 0; tick < 1000; ++tick) {
            if (tick % 25 == 0 && tick < 500) target = world.free_point(random);
            const Vec3 before = follower.position();
            follower.update(query, target, 0.3);
            REQUIRE(distance(before, follower.position()) < 0.3 + 1e-9);
            REQUIRE(world.clearance(follower.position()) > -1e-9);
        }
        CHECK(distance(follower.position(), target) < 1e-9);
    }
}

TEST_CASE("a path that needs more room than the query has says so") {
    const World world = ground_world(6, 0);
    const blob::File file = world.baked();
    Query query(file.layer(), 4);
    CHECK(query.find_path({1, 0, 1}, flat(world.room.hi)).status == Status::too_long);
    CHECK(query.find_path({1, 0, 1}, {-9, 0, 0}).status == Status::off_mesh);
}

}  // namespace navbake::test
