// A random point costs no more than its limit to get to, by a measure that shares no code with the search.

#include "blob/write.hpp"
#include "format/walk_polygon.hpp"
#include "graph/graph.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {
using namespace runtime;
namespace {

constexpr double kSlack = 1e-6;
constexpr std::uint64_t kDraws = 30;

/// Calls `check(query, from, limit)` from some free points, with limits from a step to half the world.
template <class Check>
void from_many(const World& world, const Layer& layer, Check&& check) {
    Query query(layer);
    Random random(5);
    for (const double limit : {0.0, 0.4, 2.0, 5.0, 11.0}) check(query, world.free_point(random, 0.1), limit);
}

/// Bellman and Ford's algorithm.
std::vector<double> distances_from(const Layer& graph, RegionId start) {
    std::vector<double> distances(graph.id_count, kHuge);
    distances[start] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        graph.for_each_region([&](const Region& node) {
            graph.for_each_neighbour(node, [&](const Region& next) {
                const double onward = distances[node.id()] + distance(waypoint(node), waypoint(next));
                has_changed |= onward < distances[next.id()];
                distances[next.id()] = std::min(distances[next.id()], onward);
            });
        });
    }
    return distances;
}

}  // namespace

TEST_CASE("a random point on the ground is within its limit round the walls, and uses all of it") {
    for (const World& world : {ground_world(21), ground_world(22, 12, 1.5)}) {
        const blob::File file = world.baked();
        from_many(world, file.layer(), [&](Query& query, Vec3 near, double limit) {
            const Vec3 from = query.nearest(near, 10).value().point;
            double furthest = 0;
            for (std::uint64_t seed = 0; seed < kDraws; ++seed) {
                const Vec3 point = query.random_point(from, limit, seed).value().point;
                REQUIRE(world.clearance(point) >= -kSlack);
                REQUIRE(distance(from, point) <= limit + kSlack);
                if (seed % 5 == 0) REQUIRE(world.shortest(from, point) <= limit + kSlack);
                furthest = std::max(furthest, distance(from, point));
            }
            CHECK(furthest >= 0.7 * limit);
        });
    }
}

TEST_CASE("a random point in flight is within its limit, and uses all of it") {
    for (const World& world : {flight_world(21), flight_world(22, true)}) {
        const blob::File file = world.baked();
        from_many(world, file.layer(), [&](Query& query, Vec3 from, double limit) {
            double furthest = 0;
            for (std::uint64_t seed = 0; seed < kDraws; ++seed) {
                const Vec3 point = query.random_point(from, limit, seed).value().point;
                REQUIRE(world.clearance(point) >= -kSlack);
                REQUIRE(distance(from, point) <= limit + kSlack);
                // A path is near the shortest, but need not be it.
                REQUIRE(query.find_path(from, point).length <= 1.1 * limit + kSlack);
                furthest = std::max(furthest, distance(from, point));
            }
            CHECK(furthest >= 0.7 * limit);
        });
    }
}

TEST_CASE("a random waypoint is within its limit along the links") {
    const World world = ground_world(23);
    const blob::File file = blob::File::of(graph::bake_graph(world.model.layers[0], {}));
    from_many(world, file.layer(), [&](Query& query, Vec3 near, double limit) {
        const Place start = query.nearest(near).value();
        const std::vector<double> distances = distances_from(file.layer(), start.region);
        double furthest = 0;
        for (std::uint64_t seed = 0; seed < kDraws; ++seed)
            furthest = std::max(furthest, distances[query.random_point(start.point, limit, seed).value().region]);
        CHECK(furthest <= limit + kSlack);
        CHECK(furthest >= 0.7 * limit - 1);
    });
}

TEST_CASE("the limit of a random point counts the cost of ground and of links") {
    const blob::File file = blob::File::of(blob::write(pond_and_island()));
    Query query(file.layer());
    const auto furthest_x = [&](Vec3 from, double limit) {
        double furthest = 0;
        for (std::uint64_t seed = 0; seed < 20 * kDraws; ++seed)
            furthest = std::max(furthest, query.random_point(from, limit, seed).value().point.x);
        return furthest;
    };
    // A metre to the water, in which each costs three.
    CHECK(furthest_x({9, 0, 5}, 7) == Approx(11.8).margin(0.2));
    // The lift is 12 m long.
    CHECK(furthest_x({29, 0, 2}, 11.9) <= 30);
    CHECK(furthest_x({29, 0, 2}, 15) == Approx(43.7).margin(0.3));
    CHECK_FALSE(query.random_point({9, 0, 5}, -1, 0));
}

}  // namespace navbake::test
