#include <set>

#include "format/walk_polygon.hpp"
#include "geometry/footprint.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "sectors/level.hpp"
#include "world/world.hpp"

namespace navbake::test {
namespace {

using format::Layer, format::Region;
using runtime::Query, runtime::Status;

/// Each link that is walked, by its ends.
std::set<std::pair<Vec3, Vec3>> links_of(const Layer& graph) {
    std::set<std::pair<Vec3, Vec3>> links;
    graph.for_each_region([&](const Region& node) {
        graph.for_each_neighbour(node, [&](const Region& next) { links.emplace(waypoint(node), waypoint(next)); });
    });
    return links;
}

Box random_crate(Random& random) {
    const Vec3 corner = random.within({{-22, -0.5, -22}, {20, -0.5, 20}});
    return {corner, corner + Vec3{random.between(0.3, 6), 3, random.between(0.3, 6)}};
}

}  // namespace

TEST_CASE("waypoints keep clear of obstacles, and connect what the surface under them does") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    pipeline::Settings settings = settings_for(LayerKind::graph);
    settings.agents[0].sparse = seed == 3;
    const Level level = bake_level(level_obj(seed), settings, 16);
    world::World world(level.whole->layers[0]);
    for (const SharedBlob& blob : seed == 1 ? std::vector{level.whole} : level.sectors) REQUIRE(world.add(blob));
    Random random(seed);
    std::vector<Box> crates;
    for (int i = 0; i < 25; ++i) {
        REQUIRE(world.add(world::Obstacle::box(crates.emplace_back(random_crate(random)))));
        world.update();
    }
    const world::Snapshot snapshot = world.snapshot();
    const Layer& graph = snapshot.layer();

    double clearance = kHuge;
    for (const auto& [a, b] : links_of(graph)) {
        for (const Box& crate : crates) {
            if (a.y < 1.5)
                clearance =
                    std::min(clearance, footprint_distance(box_side(crate, 1, true), Polygon(std::array{a, b})));
        }
    }
    CHECK(clearance >= graph.agent.radius - 0.02);

    Query waypoints(graph), surface(*graph.surface);
    int connected = 0;
    for (int i = 0; i < 300; ++i) {
        const Box range{{-23, 0, -23}, {23, 1, 23}};
        const auto from = surface.nearest(random.within(range), 10), to = surface.nearest(random.within(range), 10);
        REQUIRE((from && to));
        CAPTURE(to_string(from->point), to_string(to->point));
        const runtime::Path expected = surface.find_path(from->point, to->point),
                            found = waypoints.find_path(from->point, to->point);
        REQUIRE(found.status == expected.status);
        CHECK(found.length <= 1.3 * expected.length + 6);
        connected += int(found.status == Status::ok);
    }
    CHECK(connected > 50);
}

TEST_CASE("waypoints do not depend on the order of edits, and return when an obstacle goes") {
    const Level level = bake_level(level_obj(4), settings_for(LayerKind::graph), 16);
    const Box stays{{-1, -0.5, 4}, {1, 2, 6}};
    world::World edited(level.whole->layers[0]), fresh(level.whole->layers[0]);
    const world::Id first = edited.add(world::Obstacle::box(stays)).id;
    const world::Id second = edited.add(world::Obstacle::box(stays.moved({3, 0, 1}))).id;
    for (const SharedBlob& sector : level.sectors) {
        REQUIRE(edited.add(sector));
        REQUIRE(fresh.add(sector));
        edited.update();
    }
    edited.remove(second);
    edited.update();
    REQUIRE(fresh.add(world::Obstacle::box(stays)));
    fresh.update();
    CHECK((links_of(edited.snapshot().layer()) == links_of(fresh.snapshot().layer())));

    edited.remove(first);
    edited.update();
    CHECK((links_of(edited.snapshot().layer()) == links_of(level.whole->layers[0])));
}

TEST_CASE("waypoints lead from one placed part onto another") {
    pipeline::Settings settings{.agents = {{.modes = {LayerKind::graph}}}, .part = true};
    const SharedBlob plank =
        bake_level(object_obj("plank", box_triangles({{0, -0.5, -1}, {30, 0, 1}})), settings).whole;
    world::World world(plank->layers[0]);
    const Transform turned = Transform::translation({29, 0.1, 0}) * Transform::rotation({0, 37, 0});
    REQUIRE(world.add(plank));
    const world::Id second = world.add(plank, turned).id;
    const auto path_to = [&](Vec3 goal) {
        world.update();
        const world::Snapshot snapshot = world.snapshot();
        const runtime::Path path = Query(snapshot.layer()).find_path({1, 0, 0}, goal);
        return path.status == Status::ok ? path.length : -1;
    };
    CHECK(std::abs(path_to(turned(Vec3{28, 0, 0})) - 56) < 1.5);

    world.move(second, Transform::translation({31, 0, 0}));
    CHECK(path_to({50, 0, 0}) == -1);
    CHECK(path_to({29, 0, 0}) > 27);
}

TEST_CASE("an obstacle with an area type closes waypoints by its name") {
    const SharedBlob plank =
        bake_level(object_obj("plank", box_triangles({{0, -0.5, -2}, {30, 0, 2}})), settings_for(LayerKind::graph))
            .whole;
    world::World world(plank->layers[0]);
    world::Obstacle gate = world::Obstacle::box({{15.4, 0, -3}, {15.5, 2, 3}});
    gate.area = "door";
    gate.name = "gate";
    REQUIRE(world.add(plank));
    REQUIRE(world.add(gate));
    world.update();
    const world::Snapshot snapshot = world.snapshot();
    Query query(snapshot.layer());
    CHECK(query.find_path({1, 0, 0}, {29, 0, 0}).status == Status::ok);
    REQUIRE(query.filter.set_volume_open("gate", false));
    CHECK(query.find_path({1, 0, 0}, {29, 0, 0}).status == Status::no_path);
}

}  // namespace navbake::test
