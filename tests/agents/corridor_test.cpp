// One agent on its way: what its path crosses, and how it deals with links, pushes, targets and edits.

#include <numbers>

#include "agents/navbake_agents.h"
#include "agents/stage.hpp"
#include "world/flight_kit.hpp"

namespace navbake::test {
namespace {

Box marker(Vec3 point) { return Box{point, point}.grown(0.05); }

/// A deck 2 m up from x = -15 to -5, a floor with water from x = 0 to 4, and a ladder at x = 10 to a roof 4 m up.
Module make_course() {
    return make_module({{{-15, -1, -4}, {-5, 2, 4}}, {{-5, -1, -4}, {10, 0, 4}}, {{10, -1, -4}, {18, 4, 4}}},
                       {.markup = {{"nav_area_water", {{0, -1, -5}, {4, 1, 5}}},
                                   {"nav_link_ladder_from", marker({9, 0, 0})},
                                   {"nav_link_ladder_to", marker({11, 4, 0})}},
                        .jumps = {.down = 2.5}});
}

constexpr Vec3 kDeck{-12, 2, 0}, kRoof{16, 4, 0};

TEST_CASE("a path tells its links and the area type of each stretch") {
    const Module course = make_course();
    runtime::Query query(course.layer());
    for (const bool smooth : {false, true}) {
        const runtime::Path path = query.find_path(kDeck, kRoof, {.smooth = smooth});
        std::vector<runtime::PathLink> links;
        std::vector<runtime::Stretch> stretches;
        for_each_link(query, path, [&](const runtime::PathLink& link) { links.push_back(link); });
        for_each_stretch(query, path, [&](const runtime::Stretch& stretch) { stretches.push_back(stretch); });

        REQUIRE(links.size() == 2);
        CHECK((links[0].kind == JoinKind::jump_down && links[0].name.empty()));
        CHECK(links[0].from.y - links[0].to.y == Approx(2).margin(0.05));
        CHECK((links[1].kind == JoinKind::authored && links[1].name == "ladder"));
        CHECK(distance(links[1].from, {9, 0, 0}) + distance(links[1].to, {11, 4, 0}) < 0.2);

        REQUIRE(stretches.size() == 5);
        CHECK(course.layer().areas[stretches[2].area].name == "water");
        CHECK(stretches[2].from.x == Approx(0).margin(0.3));
        CHECK(stretches[2].to.x == Approx(4).margin(0.3));
        double total = distance(links[0].from, links[0].to) + distance(links[1].from, links[1].to);
        for (const runtime::Stretch& stretch : stretches) total += stretch.length;
        CHECK(total == Approx(path.length));
    }
}

TEST_CASE("an agent waits at each link until the game has taken it across") {
    Stage stage(make_course().blob);
    const AgentId agent = stage.send(kDeck, kRoof);
    CHECK_FALSE(stage.crowd.finish_link(agent));

    for (const JoinKind kind : {JoinKind::jump_down, JoinKind::authored}) {
        stage.run_until(AgentState::at_link, 10);
        const AgentView waiting = stage.view(agent);
        REQUIRE(waiting.link);
        CHECK(waiting.link->kind == kind);
        CHECK(distance(waiting.position, waiting.link->from) < 0.15);

        stage.crowd.step(3);
        CHECK(stage.view(agent).position == waiting.position);
        REQUIRE(stage.crowd.finish_link(agent));
        CHECK(stage.view(agent).position == waiting.link->to);
    }
    stage.run_until(AgentState::arrived, 10);
}

TEST_CASE("agents that share a search cross links by themselves, and only the way that they lead") {
    Stage stage(make_course().blob);
    for (int i = 0; i < 6; ++i) stage.send(kDeck + Vec3{0, 0, i - 2.5}, kRoof, {.crosses_links = true});

    double longest_move = 0;
    std::vector<Vec3> before = stage.positions();
    stage.run_until(AgentState::arrived, 40, [&] {
        for (std::size_t i = 0; i < before.size(); ++i)
            longest_move = std::max(longest_move, distance(before[i], stage.positions()[i]));
        before = stage.positions();
    });
    CHECK(longest_move <= AgentSettings{}.speed * kTick * 1.01);

    for (const AgentId agent : stage.ids) stage.crowd.set_target(agent, kDeck);
    stage.run_until(AgentState::no_path, 60);
    for (const Vec3& p : stage.positions()) CHECK(p.y < 0.5);
}

TEST_CASE("an agent keeps to its limits of speed, acceleration and turning") {
    Stage stage(make_module(two_rooms()).blob);
    const AgentId agent = stage.send({-10, 0, 3}, {10, 0, 3}, {.speed = 3, .acceleration = 2, .turn_rate = 90});

    AgentView before = stage.view(agent);
    double speed = 0, acceleration = 0, turn_rate = 0;
    const auto watch = [&] {
        const AgentView now = stage.view(agent);
        speed = std::max(speed, distance(before.position, now.position) / kTick);
        acceleration = std::max(acceleration, distance(before.velocity, now.velocity) / kTick);
        if (before.heading != Vec3{})
            turn_rate = std::max(turn_rate, std::acos(std::min(dot(before.heading, now.heading), 1.0)) / kTick);
        before = now;
    };
    stage.run_until(AgentState::arrived, 20, watch);
    stage.crowd.set_target(agent, {5, 0, 3});
    stage.run_until(AgentState::arrived, 20, watch);

    CHECK(speed == Approx(3));
    CHECK(acceleration == Approx(2));
    CHECK(turn_rate * 180 / std::numbers::pi == Approx(90));
}

TEST_CASE("pushes and a target that moves are mended without a search") {
    Stage stage(make_module(two_rooms()).blob);
    const AgentId agent = stage.send({-10, 0, -8}, {10, 0, -8});
    stage.crowd.step(kTick);
    REQUIRE(stage.crowd.searches() == 1);

    REQUIRE(stage.crowd.push(agent, {5, 0, -8}));
    CHECK(stage.view(agent).position.x == Approx(-0.6).margin(0.1));
    REQUIRE(stage.crowd.push(agent, {-12, 0, 4}));
    Vec3 target{10, 0, -8};
    stage.run_until(AgentState::arrived, 10, [&] {
        target.z = std::min(target.z + kTick, -5.0);
        stage.crowd.set_target(agent, target);
    });
    CHECK(distance(stage.view(agent).position, {10, 0, -5}) < 0.15);
    CHECK(stage.crowd.searches() == 1);
}

TEST_CASE("an agent goes round what is put in its way, waits while there is none, and outlasts its floor") {
    const Module rooms = make_module(two_rooms(), {.markup = {{"nav_area_door", {{-0.2, -1, 5}, {0.2, 3, 9}}}}});
    Stage stage(rooms.blob);
    const AgentId agent = stage.send({-10, 0, 0}, {10, 0, 0});
    stage.crowd.step(1);

    const std::array crates{Box{{-1, 0, -1}, {1, 1, 1}}, Box{{-8, 0, -1}, {-6, 1, 1}}};
    for (const Box& crate : crates) REQUIRE(stage.world.add(world::Obstacle::box(crate)));
    stage.publish();
    REQUIRE(stage.crowd.edit_filter().set_volume_open("door", false));
    double nearest = kHuge;
    const auto watch = [&] { nearest = std::min(nearest, clearance(crates, stage.view(agent).position)); };
    stage.run_until(AgentState::no_path, 10, watch);
    CHECK(stage.view(agent).position.x < 0);

    stage.world.remove(stage.part);
    stage.publish();
    stage.run_until(AgentState::off_mesh, kTick);
    REQUIRE(stage.world.add(rooms.blob));
    stage.publish();
    REQUIRE(stage.crowd.edit_filter().set_volume_open("door", true));
    stage.run_until(AgentState::arrived, 15, watch);
    CHECK(nearest >= kWalker.radius - kClearanceSlack);
}

TEST_CASE("a small budget and a short corridor suffice, even in a world that changes every step") {
    std::vector<Box> solids{{{-20, -1, -5}, {20, 0, 5}}};
    for (int i = 0; i < 11; ++i)
        solids.push_back(Box{{-15, 0, -5}, {-14.6, 3, 1}}.moved(to_vec({3 * i, 0, i % 2 * 4})));
    Stage stage(make_module(solids).blob, {.budget = 1, .corridor_room = 8});
    const world::Id crate = stage.world.add(world::Obstacle::box({{18, 0, 3}, {19, 1, 4}})).id;
    const AgentId agent = stage.send({-18, 0, 0}, {18, 0, 0});
    stage.crowd.step(kTick);
    CHECK(stage.view(agent).state == AgentState::searching);

    int steps = 0;
    stage.run_until(AgentState::arrived, 60, [&] {
        if (++steps > 40) return;
        stage.world.move(crate, Transform::translation({0.01 * steps, 0, 0}));
        stage.publish();
        if (steps == 40) CHECK(stage.view(agent).position.x > -17);
    });
}

TEST_CASE("a ship flies round a block, and round an obstacle that appears") {
    const flight::Module cube = flight::make_cube(6);
    Stage stage(cube.blob);
    const AgentId ship = stage.send({-20, 0.5, 0}, {20, 0, 0});
    stage.crowd.step(1);
    const std::array blocks{Box{{}, {}}.grown(3), Box{{8, -5, -5}, {9, 5, 5}}};
    REQUIRE(stage.world.add(world::Obstacle::box(blocks[1])));
    stage.publish();

    double nearest = kHuge;
    stage.run_until(AgentState::arrived, 16, [&] {
        for (const Box& block : blocks) nearest = std::min(nearest, distance_squared(block, stage.view(ship).position));
    });
    CHECK(std::sqrt(nearest) >= flight::kRadius);
}

TEST_CASE("bad settings and stale ids are refused") {
    Stage stage(make_slab().blob);
    CHECK(stage.crowd.add({50, 0, 0}) == AgentId::none);
    CHECK(stage.crowd.add({NAN, 0, 0}) == AgentId::none);
    for (const AgentSettings& settings :
         {AgentSettings{.radius = -1}, {.radius = 20}, {.speed = NAN}, {.turn_rate = 0}, {.filter = 1}})
        CHECK(stage.crowd.add({}, settings) == AgentId::none);

    const AgentId first = stage.crowd.add({});
    CHECK_FALSE(stage.crowd.set_target(first, {INFINITY, 0, 0}));
    REQUIRE(stage.crowd.remove(first));
    CHECK(stage.crowd.add({}) != first);
    CHECK_FALSE(stage.crowd.view(first));
    CHECK_FALSE(stage.crowd.remove(AgentId::none));
}

TEST_CASE("C has paths with links, crowds and formations") {
    const Module course = make_course();
    const auto* layer = reinterpret_cast<const navbake_layer*>(&course.layer());
    const navbake_vec3 deck{kDeck.x, kDeck.y, kDeck.z}, roof{kRoof.x, kRoof.y, kRoof.z};

    navbake_query* query = navbake_query_create(layer, 256);
    const navbake_path path = navbake_find_path(query, deck, roof, nullptr);
    navbake_link links[2];
    navbake_stretch first;
    REQUIRE(navbake_path_links(query, &path, links, 2) == 2);
    CHECK(std::string(links[1].name) == "ladder");
    CHECK(navbake_path_stretches(query, &path, &first, 1) == 5);
    CHECK(first.to.x == links[0].from.x);

    navbake_crowd* crowd = navbake_crowd_create_on_layer(layer, nullptr);
    const navbake_agent_id ids[] = {navbake_crowd_add(crowd, deck, nullptr),
                                    navbake_crowd_add(crowd, {-12, 2, 2}, nullptr)};
    navbake_slot slots[2];
    REQUIRE(navbake_slots_in_rows(crowd, ids, 2, roof, 2, 2, slots) == 2);
    navbake_formation* formation = navbake_formation_create(crowd, slots, 2);
    REQUIRE(navbake_formation_set_target(formation, roof));
    CHECK(navbake_crowd_set_filter(crowd, 0, query));
    CHECK_FALSE(navbake_crowd_set_filter(crowd, 1, query));

    const navbake_task_runner backwards = [](void*, size_t count, void (*task)(void*, size_t), void* work) {
        while (count-- > 0) task(work, count);
    };
    int ladders = 0;
    navbake_agent_view view{};
    for (double time = 0; time < 30; time += kTick) {
        navbake_formation_update(formation, kTick);
        navbake_crowd_step(crowd, kTick, backwards, nullptr);
        for (const navbake_agent_id id : ids) {
            if (!navbake_crowd_view(crowd, id, &view) || view.state != NAVBAKE_AGENT_AT_LINK) continue;
            ladders += std::string(view.link.name) == "ladder" ? 1 : 0;
            navbake_crowd_finish_link(crowd, id);
        }
    }
    CHECK(ladders == 2);
    CHECK(std::string(navbake_agent_state_name(navbake_formation_state(formation))) == "arrived");
    CHECK(distance({view.position.x, view.position.y, view.position.z}, kRoof) == Approx(1).margin(0.1));

    navbake_formation_destroy(formation);
    navbake_crowd_destroy(crowd);
    navbake_query_destroy(query);
}

}  // namespace
}  // namespace navbake::test
