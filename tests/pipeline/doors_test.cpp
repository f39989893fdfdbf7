#include <fmt/core.h>

#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "layout.hpp"
#include "runtime/follower.hpp"

namespace navbake::test {
namespace {

using runtime::Query, runtime::Status;

/// The radius, less what the guarantee allows for.
constexpr double kClearance = 0.38;
constexpr Vec3 kWest{2, 1, 3}, kEast{14, 1, 3};

/// A corridor along x, 16 m long, 6 m wide and 3 m high, with a layer of each kind.
Layout corridor(double degrees) {
    Layout level({LayerKind::walk, LayerKind::graph, LayerKind::fly}, degrees, {3.3, 0.7, -5.1});
    const Box inside{{0, 0, 0}, {16, 3, 6}}, outside = inside.grown(0.5);
    for (int axis = 0; axis < 3; ++axis) {
        Box low = outside, high = outside;
        low.hi[axis] = inside.lo[axis];
        high.lo[axis] = inside.hi[axis];
        level.add_solid(low);
        level.add_solid(high);
    }
    level.settings.seeds = {level.to_world(kWest)};
    return level;
}

Box across_corridor(double from_x, double to_x) { return {{from_x, 0, 0}, {to_x, 3, 6}}; }

}  // namespace

TEST_CASE("every query keeps the radius from a closed door, however thin it is") {
    const double degrees = GENERATE(0, 37), thickness = GENERATE(0.01, 2.5);
    Layout level = corridor(degrees);
    const Box door = across_corridor(8, 8 + thickness);
    level.add_volume("door", door);
    const blob::File file = level.whole();
    const Vec3 from = level.to_world(kWest), to = level.to_world(kEast);
    for (const format::Layer& layer : file->layers) {
        CAPTURE(degrees, thickness, layer.name);
        const auto short_by = [&](Vec3 p) { return door.lo.x - level.to_level(p).x; };
        Query open(layer), query = closing(layer, {"door"});
        CHECK(open.reachable(from, to));
        CHECK(query.find_path(from, to).status == Status::no_path);
        CHECK(!query.reachable(to, from));
        CHECK(!query.reaches_directly(from, to));

        const runtime::Path partial = query.find_path(from, to, {.partial = true, .smooth = true});
        REQUIRE(partial.status == Status::partial);
        CHECK(level.clearance(layer, partial.points, door) >= kClearance);
        CHECK(short_by(partial.points.back()) < (layer.kind == LayerKind::walk ? 0.6 : 1.5));

        std::vector<runtime::Reached> room(layer.id_count);
        const std::span reached = query.flood(from, 100, room);
        CHECK(!reached.empty());
        for (const runtime::Reached& place : reached) REQUIRE(short_by(query.centre(place.region)) >= kClearance);
        for (unsigned seed = 0; seed < 30; ++seed)
            REQUIRE(short_by(query.random_point(from, 100, seed).value().point) >= kClearance);
        CHECK(short_by(query.nearest(level.to_world({7.7, 1, 3}), 2).value().point) >= kClearance);

        runtime::Follower follower(from, {.path = {.partial = true}});
        for (int tick = 0; tick < 60; ++tick) follower.update(query, to + Vec3{0, 0, tick * 0.02}, 0.3);
        CHECK(short_by(follower.position()) >= kClearance);
        CHECK(short_by(follower.position()) < 1.5);

        if (layer.kind == LayerKind::graph) continue;
        CHECK(short_by(query.raycast(from, to).value().point) >= kClearance);
        CHECK(short_by(query.sweep(from, to, 0.9).value().point) >= kClearance + 0.5);
        CHECK(short_by(query.move_along_surface(from, level.to_world({14, 1, 4})).value().point) >= kClearance);
        CHECK(query.nearest_wall(level.to_world({7, 1.5, 3}), 5).value().distance <= 1 - kClearance);
    }
}

TEST_CASE("an agent may leave a closed volume, but not pass one that it stands beside") {
    Layout level = corridor(GENERATE(0, 61));
    level.add_volume("gate", across_corridor(6, 10));
    const blob::File file = level.whole();
    for (const format::Layer& layer : file->layers) {
        CAPTURE(layer.name);
        Query query = closing(layer, {"gate"});
        CHECK(level.length(query, {8, 1, 3}, kEast) == Approx(6).margin(1.5));
        CHECK(level.length(query, kEast, {8, 1, 3}) == kNoPath);
        CHECK(level.length(query, {5.65, 1, 3}, kWest) > 0);
        CHECK(level.length(query, {5.65, 1, 3}, kEast) == kNoPath);
    }
}

TEST_CASE("overlapping volumes keep both meanings, in either order") {
    std::vector<std::pair<std::string, Box>> volumes{{"door", across_corridor(8, 8.1)},
                                                     {"water", across_corridor(5, 11)}};
    std::vector<std::string> blobs;
    for (int order = 0; order < 2; ++order) {
        Layout level = corridor(20);
        for (const auto& [name, box] : volumes) level.add_volume(name, box);
        std::swap(volumes[0], volumes[1]);
        const blob::File file = blob::File::of(blobs.emplace_back(level.bake(false).blob));
        for (const format::Layer& layer : file->layers) {
            CAPTURE(order, layer.name);
            for (const char* name : {"door", "water"}) {
                Query query = closing(layer, {name});
                CHECK(level.length(query, kWest, kEast) == kNoPath);
            }
        }
        std::array<std::uint32_t, 4> room{};
        CHECK(Query(file.layer("walk")).volumes_at(level.to_world({8.05, 0, 3}), room).size() == 2);
    }
    CHECK((blobs[0] == blobs[1]));
}

TEST_CASE("a door closes the jumps and ladders that pass through it, and no others") {
    const double width = GENERATE(5, 12);
    Layout level({LayerKind::walk, LayerKind::graph}, GENERATE(0, 24));
    level.agent().jump_down = 3;
    level.add_solid({{0, -1, 0}, {16, 0, 12}});
    level.add_solid({{0, 0, 0}, {8, 2, 12}});
    level.add_link("ladder", {9, 0, 3}, {7, 2, 3});
    const Box door{{7.98, 2, 0}, {8.02, 5, width}};
    level.add_volume("door", door);
    const blob::File file = level.whole();
    for (const format::Layer& layer : file->layers) {
        CAPTURE(width, layer.name);
        Query open(layer), query = closing(layer, {"door"});
        CHECK(level.length(open, {12, 0, 2}, {4, 2, 2}) > 0);
        CHECK(level.length(query, {12, 0, 2}, {4, 2, 2}) == kNoPath);
        const runtime::Path down = query.find_path(level.to_world({4, 2, 2}), level.to_world({12, 0, 2}));
        CHECK((down.status == Status::ok) == (width == 5));
        CHECK(level.clearance(layer, down.points, door) >= kClearance);
        CHECK(down.length < 15);
    }
}

TEST_CASE("each of a thousand doors closes alone") {
    constexpr int kLanes = 20, kDoorsInLane = 50;
    Layout level({LayerKind::walk});
    const auto name_of_door = [](int lane, int place) { return fmt::format("door_{}", lane * kDoorsInLane + place); };
    for (int lane = 0; lane < kLanes; ++lane) {
        const double z = 3 * lane;
        level.add_solid({{-2, -1, z}, {2 * kDoorsInLane, 0, z + 2}});
        for (int place = 0; place < kDoorsInLane; ++place)
            level.add_volume(name_of_door(lane, place), {{2.0 * place, 0, z}, {2 * place + 0.05, 2, z + 2}});
    }
    const blob::File file = level.whole();
    CHECK(file.layer().volumes.size() == kLanes * kDoorsInLane);
    CHECK(file.layer().areas.size() == 2);

    Random random(1);
    Query query(file.layer());
    for (int round = 0; round < 100; ++round) {
        const int lane = random.below(kLanes), place = random.below(kDoorsInLane);
        const double x = 2 * place, z = 3 * lane + 1;
        REQUIRE(query.filter.set_volume_open(name_of_door(lane, place), false));
        CHECK(!query.reachable({x - 1, 0, z}, {x + 1, 0, z}));
        CHECK(query.reachable({-1, 0, z}, {x - 1, 0, z}));
        CHECK(query.reachable({x + 1, 0, z}, {2 * kDoorsInLane - 1, 0, z}));
        query.filter.set_volume_open(name_of_door(lane, place), true);
        CHECK(query.reachable({x - 1, 0, z}, {x + 1, 0, z}));
    }
}

TEST_CASE("a part's name tells its door from that of another part") {
    Layout level({LayerKind::walk, LayerKind::graph}, 15);
    for (const double x : {0, 10}) {
        level.begin_part(x == 0 ? "a" : "b");
        level.add_solid({{x, -1, 0}, {x + 10, 0, 4}});
        level.add_volume("door", {{x + 5, 0, 0}, {x + 5.1, 2, 4}});
    }
    const blob::File file = GENERATE(false, true) ? level.merged() : level.whole();
    for (const format::Layer& layer : file->layers) {
        Query one = closing(layer, {"a/door"}), both = closing(layer, {"door"});
        CHECK(level.length(one, {2, 0, 2}, {8, 0, 2}) == kNoPath);
        CHECK(level.length(one, {8, 0, 2}, {18, 0, 2}) > 0);
        CHECK(level.length(both, {2, 0, 2}, {8, 0, 2}) == kNoPath);
        CHECK(level.length(both, {8, 0, 2}, {18, 0, 2}) == kNoPath);
    }
}

}  // namespace navbake::test
