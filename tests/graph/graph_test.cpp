#include "graph/graph.hpp"

#include <numbers>

#include "blob/write.hpp"
#include "examples/vehicle.hpp"
#include "kit/catch.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "runtime/worlds.hpp"
#include "walk/surface.hpp"

namespace navbake::test {

using namespace runtime;

namespace {

blob::File graph_of(const blob::Model& surface, const graph::Settings& settings) {
    return blob::File::of(
        blob::write({.areas = surface.areas, .layers = {graph::bake_graph(surface.layers[0], settings)}}));
}

template <class Visit>
void for_each_link(const Layer& layer, Visit&& visit) {
    layer.for_each_region(
        [&](const Region& node) { layer.for_each_neighbour(node, [&](const Region& next) { visit(node, next); }); });
}

/// The walk surface of a scene of boxes, for the default agent.
blob::Model surface_of(std::initializer_list<Box> boxes) {
    scene::Scene scene;
    for (const Box& box : boxes) std::ranges::copy(box_triangles(box), std::back_inserter(scene.triangles));
    scene.triangle_areas.resize(scene.triangles.size());
    Warnings warnings;
    return {.layers = {walk::bake_surface(scene, {}, warnings)}};
}

}  // namespace

TEST_CASE("links are walkable, gentle, two-way and one to a sector, and connect the whole surface") {
    for (const graph::Settings& settings : {graph::Settings{1}, graph::Settings{4}, graph::Settings{1, true}}) {
        const World world = ground_world(41, 16, 1.5);
        const blob::File file = graph_of(world.model, settings);
        const Layer& layer = file.layer();
        CHECK(layer.component_count == 1);

        std::vector<std::array<int, 8>> sectors(layer.id_count);
        int faults = 0;
        for_each_link(layer, [&](const Region& node, const Region& next) {
            const Vec3 a = waypoint(node), b = waypoint(next);
            const int sector = (round_to_int(std::atan2(b.z - a.z, b.x - a.x) * 4 / std::numbers::pi) + 8) % 8;
            bool leads_back = false;
            layer.for_each_neighbour(next, [&](const Region& other) { leads_back |= other.id() == node.id(); });
            const bool is_gentle = std::abs(b.y - a.y) <= length(flat(b - a)) + 1e-9;
            faults +=
                ++sectors[node.id()][sector] == 1 && leads_back && is_gentle && world.free_fraction(a, b) > 1 - 1e-9
                    ? 0
                    : 1;
        });
        CHECK(faults == 0);
    }
}

TEST_CASE("paths over waypoints are nearly as short as eight directions allow, sparse or not") {
    const World world = ground_world(42);
    const blob::File dense = graph_of(world.model, {}), sparse = graph_of(world.model, {.sparse = true});
    CHECK(sparse.layer().id_count < dense.layer().id_count * 0.6);
    for (const blob::File& file : {dense, sparse}) {
        Query query(file.layer());
        Random random(42);
        double sum = 0, shortest = 0;
        for (int i = 0; i < 60; ++i) {
            const Path path = query.find_path(world.free_point(random), world.free_point(random));
            REQUIRE(path.status == Status::ok);
            REQUIRE(world.clearance(path.points) > -1e-9);
            sum += path.length;
            shortest += world.shortest(path.points.front(), path.points.back());
        }
        CHECK(sum < shortest * 1.1);
    }
}

TEST_CASE("a door narrower than the spacing is found wherever it is") {
    for (const double z : {2.1, 3.0, 3.77, 5.5}) {
        const blob::Model surface =
            surface_of({{{0, -1, 0}, {16, 0, 10}}, {{7, 0, 0}, {9, 3, z}}, {{7, 0, z + 1.4}, {9, 3, 10}}});
        const blob::File file = graph_of(surface, {.spacing = 2});
        Query query(file.layer());
        CHECK(query.find_path({2, 0, 8}, {14, 0, 8}).status == Status::ok);
    }
}

TEST_CASE("each storey has its own waypoints, and a step joins what nothing else does") {
    const blob::Model surface =
        surface_of({{{0, -1, 0}, {20, 0, 8}}, {{0, 3, 0}, {8, 3.2, 8}}, {{14, 0, 0}, {20, 0.8, 8}}});
    const blob::File file = graph_of(surface, {.spacing = 0.5});
    Query query(file.layer());
    CHECK(query.nearest({4, 0, 4})->point.y == Approx(0).margin(0.21));
    CHECK(query.nearest({4, 3.2, 4})->point.y == Approx(3.2).margin(0.21));
    CHECK_FALSE(query.connected({4, 0, 4}, {4, 3.2, 4}));
    CHECK(query.find_path({4, 0, 4}, {18, 0.8, 4}).length == Approx(14).epsilon(0.25));
}

TEST_CASE("on rough ground the graph has the components of the surface") {
    constexpr int kSide = 25;
    Random random(45);
    std::array<std::array<Vec3, kSide>, kSide> corners;
    scene::Scene scene;
    for (int x = 0; x < kSide; ++x) {
        for (int z = 0; z < kSide; ++z) {
            corners[x][z] = {x * 2.5, random.between(0, 2.8), z * 2.5};
            if (x == 0 || z == 0) continue;
            scene.triangles.push_back({corners[x - 1][z - 1], corners[x - 1][z], corners[x][z]});
            scene.triangles.push_back({corners[x - 1][z - 1], corners[x][z], corners[x][z - 1]});
        }
    }
    scene.triangle_areas.resize(scene.triangles.size());
    Warnings warnings;
    const blob::Model surface{.layers = {walk::bake_surface(scene, {}, warnings)}};
    const std::uint32_t components = blob::File::of(blob::write(surface)).layer().component_count;
    for (const graph::Settings& settings : {graph::Settings{1}, graph::Settings{2.5}, graph::Settings{1, true}})
        CHECK(graph_of(surface, settings).layer().component_count == components);
}

TEST_CASE("waypoints keep the surface's areas and links") {
    const blob::File file = graph_of(pond_and_island(), {});
    Query query(file.layer());
    CHECK(file.layer().region(query.nearest({15, 0, 5})->region).area() == 1);
    CHECK(query.find_path({25, 0, 2}, {45, 0, 2}).length == Approx(20));
    CHECK(query.find_path({45, 0, 2}, {25, 0, 2}).status == Status::no_path);
    CHECK(query.reaches_directly({2, 0, 2}, {3, 0, 3}));
    CHECK_FALSE(query.reaches_directly({2, 0, 2}, {4, 0, 2}));
    query.filter.set_link_open("lift", false);
    CHECK(query.find_path({25, 0, 2}, {45, 0, 2}, {.partial = true}).points.back().x == Approx(30));
}

TEST_CASE("a graph too large for one frame is linked across frames") {
    blob::Model surface = pond_and_island();
    surface.layers[0].frames[0].to_layer.x.x *= 40;
    surface.layers[0].joins.clear();
    const blob::File file = graph_of(surface, {.spacing = 5});
    CHECK(file.layer().frames.size() > 2);
    CHECK(Query(file.layer()).find_path({0, 0, 5}, {1200, 0, 5}).length == Approx(1200));
}

TEST_CASE("waypoint paths go round obstacles") {
    const World world = ground_world(43);
    const blob::File file = graph_of(world.model, {});
    Random random(43);
    World crates{world.room.grown(9), {}, world.model};
    for (int i = 0; i < 100; ++i) {
        const Vec3 p = world.free_point(random);
        crates.blocks.push_back(Box{p, p}.grown(0.1));
    }
    const Overlay overlay(file.layer(), crates.blocks);
    Query query(overlay.layer());
    int found = 0;
    for (int i = 0; i < 40; ++i) {
        const Path path = query.find_path(world.free_point(random), world.free_point(random));
        found += path.status == Status::ok ? 1 : 0;
        REQUIRE(crates.clearance(path.points) >= kBakedRadius);
    }
    CHECK(found > 35);
}

TEST_CASE("the vehicle's filters keep it out of water, off links and away from walls") {
    const blob::Model pond = pond_and_island();
    const blob::File shore = blob::File::of(blob::write(pond));
    CHECK(graph_of(pond, example::vehicle_settings(shore.layer(), {})).layer().component_count == 3);

    const World world = ground_world(44);
    const blob::File surface = world.baked(),
                     file = graph_of(world.model, example::vehicle_settings(surface.layer(), {}));
    double least = 1e9;
    for_each_link(file.layer(), [&](const Region& a, const Region& b) {
        least = std::min(least, world.clearance(std::array{waypoint(a), waypoint(b)}));
    });
    CHECK(least == Approx(1.2 - kBakedRadius + 0.05).margin(0.05 + 1e-6));
}

TEST_CASE("a graph of nothing, or of too much, is refused") {
    const graph::Settings nothing{.node_filters = {[](const graph::Node&) { return false; }}};
    CHECK(error_of([&] { graph_of(pond_and_island(), nothing); }).code() == Exit::nothing_navigable);
    CHECK(mentions(error_of([] { graph_of(pond_and_island(), {.spacing = 0.001}); }).what(), "--spacing"));
}

}  // namespace navbake::test
