// Agents among each other.

#include <thread>

#include "agents/avoidance/linear_program.hpp"
#include "agents/avoidance/spatial_hash.hpp"
#include "agents/stage.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/random.hpp"
#include "runtime/allocations.hpp"
#include "world/flight_kit.hpp"

namespace navbake::test {
namespace {

constexpr double kRadius = kWalker.radius;

TEST_CASE("the linear program finds no worse a velocity than random ones") {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const bool is_flat = round % 2 == 0;
        const auto draw = [&] { return is_flat ? flat(random.direction()) : random.direction(); };
        std::vector<Plane> planes(1 + random.below(6));
        for (Plane& plane : planes) plane = {normalized(draw()), random.between(-0.4, 1)};
        const auto is_allowed = [&](Vec3 v) {
            return length(v) <= 1 + 1e-6 &&
                   std::ranges::all_of(planes, [&](const Plane& p) { return p.excess(v) < 1e-6; });
        };

        const Vec3 wish = draw() * 1.5;
        const std::optional<Vec3> best = agents::nearest_velocity(planes, 1, wish, is_flat);
        double nearest = kHuge;
        for (int i = 0; i < 300; ++i) {
            if (const Vec3 v = draw() * random.between(0, 1); is_allowed(v))
                nearest = std::min(nearest, distance(v, wish));
        }
        CHECK((best ? is_allowed(*best) && distance(*best, wish) <= nearest + 1e-5 : nearest == kHuge));
    }
}

TEST_CASE("the spatial hash finds the neighbours that a search of all bodies does") {
    Random random(2);
    std::vector<agents::Body> bodies(200);
    for (agents::Body& body : bodies)
        body = {.position = random.within({{-9, -3, 1e6}, {9, 3, 1e6 + 18}}), .radius = random.between(0.1, 1)};
    agents::SpatialHash hash(nullptr);

    for (const double cell : {0.05, 2.0, 100.0}) {
        hash.build(bodies, cell, std::nullopt);
        for (const agents::Body& body : bodies) {
            std::vector<double> expected, found;
            for (const agents::Body& other : bodies) {
                const double gap = distance(body.position, other.position) - (body.radius + other.radius);
                if (&other != &body && gap < 1) expected.push_back(gap);
            }
            std::array<agents::Neighbour, 5> room;
            std::ranges::sort(expected);
            expected.resize(std::min(expected.size(), room.size()));
            for (const agents::Neighbour& neighbour : hash.find(body, 1, room)) found.push_back(neighbour.gap);
            CHECK(found == expected);
        }
    }
}

TEST_CASE("everyone arrives in the classic scenes, clear of the walls and of each other") {
    for (const CrowdScene& scene : {circle_scene(40, kRadius), streams_scene(60, kRadius), door_scene(49, kRadius)}) {
        Stage stage(make_module(scene.solids).blob, {.patience = INFINITY});
        for (const Trip& trip : scene.trips) stage.send(trip.from, trip.to);

        Overlaps overlaps;
        double nearest_wall = kHuge;
        stage.run_until(AgentState::arrived, 90, [&] {
            overlaps.add(stage.positions(), kRadius);
            for (const Vec3& p : stage.positions()) nearest_wall = std::min(nearest_wall, clearance(scene.solids, p));
        });
        CHECK(overlaps.pairs == 0);
        CHECK(nearest_wall >= kRadius - kClearanceSlack);
        for (std::size_t i = 0; i < scene.trips.size(); ++i)
            CHECK(distance(stage.positions()[i], scene.trips[i].to) < kRadius / 2);
    }
}

TEST_CASE("in a passage for one, the lower priority backs out") {
    const std::vector<Box> solids{{{-12, -1, -5}, {12, 0, 5}}, {{-4, 0, -5}, {4, 3, -0.6}}, {{-4, 0, 0.6}, {4, 3, 5}}};
    Stage stage(make_module(solids).blob);
    const AgentId king = stage.send({-3, 0, 0}, {11, 0, 0}, {.priority = 1});
    stage.send({1, 0, 0}, {-7, 0, 0});

    Overlaps overlaps;
    double least_x = kHuge;
    stage.run_until(AgentState::arrived, 30, [&] {
        overlaps.add(stage.positions(), kRadius);
        least_x = std::min(least_x, stage.view(king).position.x);
    });
    CHECK(overlaps.pairs == 0);
    CHECK(least_x >= -3);
}

TEST_CASE("an agent squeezes past one that cannot make way, unless its patience has no end") {
    const Module passage = make_module({{{-8, -1, -0.6}, {8, 0, 0.6}}});
    for (const double patience : {2.0, double{INFINITY}}) {
        Stage stage(passage.blob, {.patience = patience});
        REQUIRE(stage.crowd.add({}, {.speed = 0}) != AgentId::none);
        const AgentId walker = stage.send({-6, 0, 0}, {6, 0, 0});
        stage.crowd.step(40);
        CHECK((stage.view(walker).state == AgentState::arrived) == (patience == 2));
    }
}

TEST_CASE("agents that start in one place part, and those with one target gather round it after one search") {
    Stage stage(make_module(two_rooms()).blob);
    for (int i = 0; i < 5; ++i) stage.send({-8, 0, -6}, {9, 0, -6});
    for (int i = 0; i < 15; ++i) stage.send({-13.0 + i % 3, 0, 8.0 - i}, {9, 0, -6});
    stage.crowd.step(kTick);
    CHECK(stage.crowd.searches() == 1);

    stage.run_until(AgentState::arrived, 60);
    Overlaps overlaps;
    overlaps.add(stage.positions(), kRadius);
    CHECK(overlaps.pairs == 0);
    for (const Vec3& p : stage.positions()) CHECK(distance(p, {9, 0, -6}) < 4);
}

TEST_CASE("a wider agent takes the door that it fits, and keeps its own radius") {
    Stage stage(make_module(two_rooms()).blob);
    const AgentId small = stage.send({-8, 0, 0}, {8, 0, 0}), wide = stage.send({-8, 0, -3}, {8, 0, -3}, {.radius = 1});

    double nearest_wall = kHuge, nearest_agent = kHuge, small_z = 0, wide_z = 0;
    stage.run_until(AgentState::arrived, 20, [&] {
        const Vec3 a = stage.view(small).position, b = stage.view(wide).position;
        nearest_wall = std::min(nearest_wall, clearance(two_rooms(), b));
        nearest_agent = std::min(nearest_agent, distance(a, b));
        small_z = std::max(small_z, a.z);
        wide_z = std::max(wide_z, b.z);
    });
    CHECK(nearest_wall >= 1 - kClearanceSlack);
    CHECK(nearest_agent >= 1 + kRadius);
    CHECK(small_z < 2);
    CHECK(wide_z > 5);
}

TEST_CASE("motion is the same on any number of threads, and a step allocates nothing") {
    const CrowdScene scene = door_scene(36, kRadius);
    const Module module = make_module(scene.solids);
    Stage serial(module.blob, {.tasks = 1}), parallel(module.blob, {.tasks = 3});
    for (const Trip& trip : scene.trips) {
        serial.send(trip.from, trip.to);
        parallel.send(trip.from, trip.to);
    }

    std::size_t allocated = 0;
    for (int step = 0; step < 150; ++step) {
        if (step == 60) {
            for (Stage* stage : {&serial, &parallel}) {
                REQUIRE(stage->world.add(world::Obstacle::box({{2, 0, -1}, {3, 1, 1}})));
                stage->publish();
            }
        }
        const std::size_t before = allocations();
        serial.crowd.step(kTick);
        allocated += allocations() - before;

        parallel.crowd.step(kTick, [](std::size_t count, agents::Crowd::Task task) {
            std::vector<std::jthread> threads;
            while (count-- > 0) threads.emplace_back([=] { task(count); });
        });
    }
    CHECK(allocated == 0);
    CHECK(serial.positions() == parallel.positions());
    CHECK(std::ranges::count_if(serial.positions(), [](Vec3 p) { return p.x > 0; }) > 5);
}

TEST_CASE("ships pass through a tube from both ends without touching it or each other") {
    // The bounds leave no way round the tube.
    const flight::Module tube =
        flight::make_tube({.bounds = Box{{-2.3, -2.3, -12}, {2.3, 2.3, 22}}, .seeds = {{0, 0, 5}}});
    const TriangleTree walls(tube.triangles);
    Stage stage(tube.blob);
    for (int i = 0; i < 27; ++i) {
        const Vec3 place = to_vec({i % 3 - 1, i / 3 % 3 - 1, i / 9}) * 1.9;
        stage.send(place + Vec3{0, 0, -10}, place + Vec3{0, 0, 16});
        stage.send(place + Vec3{0, 0, 16}, place + Vec3{0, 0, -10});
    }

    Overlaps overlaps;
    int touches = 0;
    std::vector<Vec3> before = stage.positions();
    stage.run_until(AgentState::arrived, 60, [&] {
        const std::vector<Vec3> now = stage.positions();
        overlaps.add(now, flight::kRadius);
        for (std::size_t i = 0; i < now.size(); ++i)
            touches += walls.is_clear(before[i], now[i], flight::kRadius) ? 0 : 1;
        before = now;
    });
    CHECK(overlaps.deepest <= 0);
    CHECK(touches == 0);
}

TEST_CASE("a formation narrows for a doorway and forms again") {
    Stage stage(make_module(two_rooms()).blob);
    for (int i = 0; i < 8; ++i) stage.ids.push_back(stage.crowd.add(to_vec({-12 + i / 4, 0, i % 4 * 2 - 3})));
    const Vec3 target{12, 0, 0};
    const std::vector<agents::Slot> slots = slots_in_rows(stage.crowd, stage.ids, target, 4, 1.5);
    agents::Formation formation(stage.crowd, slots);
    REQUIRE(formation.set_target(target));

    double widest_at_wall = 0;
    std::size_t allocated = 0;
    for (double time = 0; time < 25; time += kTick) {
        const std::size_t before = allocations();
        formation.update(kTick);
        stage.crowd.step(kTick);
        allocated += allocations() - before;
        for (const Vec3& p : stage.positions()) {
            if (std::abs(p.x) < 0.2) widest_at_wall = std::max(widest_at_wall, std::abs(p.z));
        }
    }
    CHECK(allocated == 0);
    CHECK(widest_at_wall < 0.7);
    CHECK(formation.state() == AgentState::arrived);
    for (const agents::Slot& slot : slots)
        CHECK(distance(stage.view(slot.agent).position, target + Vec3{-slot.behind, 0, slot.right}) < 0.3);
}

}  // namespace
}  // namespace navbake::test
