#include "inspect/verify/verify.hpp"
#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "layout.hpp"
#include "runtime/overlay.hpp"

namespace navbake::test {
namespace {

using runtime::Query;

constexpr Box kGround{{0, -1, 0}, {20, 0, 40}}, kTerrace{{0, 0, 0}, {8, 3, 40}};

/// A terrace 3 m high, with a ledge 40 m long at x = 8.
Layout terrace(std::vector<LayerKind> modes, double degrees) {
    Layout level(std::move(modes), degrees);
    level.add_solid(kGround);
    level.add_solid(kTerrace);
    return level;
}

std::vector<Join> joins_of_kind(const format::Layer& layer, JoinKind kind) {
    std::vector<Join> joins;
    for (const format::StoredJoin& join : layer.joins) {
        if (join.kind == kind) joins.push_back(layer.join(join));
    }
    return joins;
}

inspect::Faults link_faults(const format::Layer& layer, const std::vector<Box>& solids) {
    inspect::SourceGeometry source;
    for (const Box& box : solids) std::ranges::copy(box_triangles(box), std::back_inserter(source.triangles));
    return inspect::check_links(layer, inspect::SourceTree(source));
}

}  // namespace

TEST_CASE("a jump serves all of its ledge, over waypoints, after a merge and beside an obstacle") {
    Layout level = terrace({LayerKind::walk, LayerKind::graph}, GENERATE(0, 53));
    level.agent().jump_down = 4;
    level.begin_part("slab");
    level.add_solid({{6, 3, 36}, {8, 3.1, 38}});
    const blob::File file = GENERATE(false, true) ? level.merged() : level.whole();
    const Vec3 on_ledge = level.to_world({7.5, 3.5, 30});
    const Box crate = Box{on_ledge, on_ledge}.grown(0.5);
    for (const format::Layer& layer : file->layers) {
        const runtime::Overlay overlay(layer, {&crate, 1});
        Query plain(layer), overlaid(overlay.layer());
        for (const double z : {3, 11, 19, 27, 33}) {
            CAPTURE(layer.name, z);
            const auto straight_down = Approx(10).margin(layer.kind == LayerKind::walk ? 0.5 : 2);
            CHECK(level.length(plain, {4, 3, z}, {12, 0, z}) == straight_down);
            CHECK(level.length(overlaid, {4, 3, z}, {12, 0, z}) == straight_down);
        }
        const runtime::Path round = overlaid.find_path(level.to_world({4, 3, 30}), level.to_world({12, 0, 30}));
        CHECK(round.status == runtime::Status::ok);
        CHECK(Layout({}).clearance(layer, round.points, crate) >= 0.38);
    }
}

TEST_CASE("a wider agent keeps the ladders and the jumps that it fits") {
    Layout level = terrace({LayerKind::walk}, GENERATE(0, 31));
    level.agent().jump_down = 4;
    level.add_link("ladder", {8.5, 0, 5}, {7.5, 3, 5});
    const blob::File narrow = level.whole();
    level.agent().radius = 1.1;
    const blob::File wide = level.whole();
    const runtime::Overlay overlay(narrow.layer(), {}, 1.1);
    Query widened(overlay.layer()), baked(wide.layer());
    for (const auto& [from, to] : {std::pair{Vec3{14, 0, 9}, Vec3{3, 3, 9}}, {{3, 3, 30}, {14, 0, 30}}}) {
        REQUIRE(level.length(baked, from, to) > 0);
        CHECK(level.length(widened, from, to) == Approx(level.length(baked, from, to)).margin(0.5));
    }
}

TEST_CASE("a link ends on the surface that its marker sees, and not behind a nearer wall") {
    Layout level({LayerKind::walk}, GENERATE(0, 70));
    level.agent() = {.radius = 1.2, .height = 3.5, .climb = 0.8};
    level.add_ramp({-10, 0, 0}, {10, 0, 12});
    level.add_solid({{0, 0, 0}, {0.02, 5, 12}});
    level.add_ramp({0, 5, 0}, {10, 5, 12});
    level.add_link("ladder", {-1, 0, 6}, {0.5, 4.6, 6}, true);
    const std::vector<Join> ladders = joins_of_kind(level.whole().layer(), JoinKind::authored);
    REQUIRE(ladders.size() == 1);
    CHECK(distance(level.to_level(ladders[0].start_a), {-1.2, 0, 6}) < 0.3);
    CHECK(distance(level.to_level(ladders[0].end_a), {1.2, 5, 6}) < 0.3);
}

TEST_CASE("a link may end on another part") {
    // Nothing of its own part is near the upper end, or else the ground below is.
    const double edge = GENERATE(6, 20);
    Layout level({LayerKind::walk, LayerKind::graph, LayerKind::fly}, 40);
    level.add_solid({{0, -1, 0}, {edge, 0, 8}});
    level.add_link("rope", {4, 0, 4}, {16, 3, 4}, true);
    CHECK(level.bake_part("level").warnings.empty());
    CHECK(level.bake(true).warnings.size() == (edge == 6 ? 1 : 0));
    level.begin_part("tower");
    level.add_solid({{13, 0, 0}, {20, 3, 8}});
    const blob::File file = GENERATE(false, true) ? level.merged() : level.whole();
    for (const char* name : {"walk", "graph"}) {
        Query query(file.layer(name));
        CHECK(level.length(query, {2, 0, 4}, {18, 3, 4}) ==
              Approx(16.4).margin(std::string_view(name) == "walk" ? 0.3 : 3));
        CHECK(level.length(query, {18, 3, 4}, {2, 0, 4}) == kNoPath);
    }
}

TEST_CASE("a cost turns a path from one link to another") {
    Layout level = terrace({LayerKind::walk, LayerKind::graph}, 10);
    level.agent().jump_down = 4;
    level.add_link("near", {9, 0, 10}, {7, 3, 10});
    level.add_link("far", {9, 0, 30}, {7, 3, 30});
    const blob::File file = level.whole();
    const Vec3 top{4, 3, 5}, foot{12, 0, 5};
    for (const format::Layer& layer : file->layers) {
        Query query(layer);
        CHECK(level.length(query, top, foot) < 12);
        REQUIRE(query.filter.set_kind_cost(JoinKind::jump_down, 50));
        CHECK(level.length(query, top, foot) == Approx(15.5).margin(3));
        REQUIRE(query.filter.set_link_cost("near", 50));
        CHECK(level.length(query, top, foot) == Approx(55).margin(4));
    }
}

TEST_CASE("a jump needs room for its arc, and verify finds one that has none") {
    const Box near_side{{0, -1, 0}, {6, 0, 6}}, far_side{{10, -1, 0}, {16, 0, 6}};
    // An agent that went level would pass under it.
    const Box lintel{{7.5, 2, -2}, {8.5, 2.5, 8}};
    Layout level({LayerKind::walk});
    level.agent().jump_across = 4.5;
    level.add_solid(near_side);
    level.add_solid(far_side);
    const blob::File open = level.whole();
    CHECK(!joins_of_kind(open.layer(), JoinKind::jump_across).empty());
    CHECK(link_faults(open.layer(), {near_side, far_side}).empty());
    CHECK(mentions(link_faults(open.layer(), {near_side, far_side, lintel}).at(0).message, "arc"));
    CHECK(mentions(link_faults(open.layer(), {near_side}).at(0).message, "no floor"));

    level.add_solid(lintel);
    CHECK(joins_of_kind(level.whole().layer(), JoinKind::jump_across).empty());
}

TEST_CASE("a point beside a thin wall snaps to its own side, in every layer") {
    const double degrees = GENERATE(0, 17, 45);
    Layout level({LayerKind::walk, LayerKind::graph, LayerKind::fly}, degrees, {0.45, 0, 0});
    level.agent().spacing = 2;
    level.add_solid({{-8, -1, 0}, {8, 0, 12}});
    level.add_solid({{-0.02, 0, 0}, {0.02, 8, 12}});
    // It leaves a slot that is too narrow for the agent, so the nearest navigable space is behind the wall.
    level.add_solid({{0.5, 0, 7}, {1, 8, 9}});
    const blob::File file = level.whole();
    Random random(2);
    for (const format::Layer& layer : file->layers) {
        const Query query(layer);
        for (int round = 0; round < 100; ++round) {
            const Vec3 p = random.within({{0.05, 0.2, 2}, {0.45, 1.5, 10}});
            CAPTURE(degrees, layer.name, p.x, p.y, p.z);
            const std::optional<runtime::Place> place = query.nearest(level.to_world(p), 4);
            REQUIRE(place);
            REQUIRE(level.to_level(place->point).x > 0);
        }
    }
}

TEST_CASE("waypoints cross a bridge that is only just wide enough, wherever it lies") {
    Random random(3);
    for (int round = 0; round < 12; ++round) {
        const double degrees = round % 2 == 0 ? 0 : random.between(0, 360), z = random.between(2, 5);
        Layout level({LayerKind::graph}, degrees, random.within({{}, {1, 0, 1}}));
        level.add_solid({{0, -1, 0}, {6, 0, 8}});
        level.add_solid({{14, -1, 0}, {20, 0, 8}});
        level.add_solid({{5.5, -1, z}, {14.5, 0, z + 0.953}});
        const blob::File file = level.whole();
        Query query(file.layer());
        CAPTURE(round);
        CHECK(level.length(query, {2, 0, 2}, {18, 0, 6}) > 0);
    }
}

}  // namespace navbake::test
