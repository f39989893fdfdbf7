#include <random>

#include "merge/site.hpp"
#include "support/parallel.hpp"

namespace navbake::test {
namespace {

/// `slab` is 30 m square with its top at y = 0. `house` is 8 m square, with a floor 0.3 m up and a door towards +X.
void furnish(Site& site) {
    site.model("slab", {{{-15, -1, -15}, {15, 0, 15}}});
    site.model("house", {{{-4, 0, -4}, {4, 0.3, 4}},
                         {{-4, 0, -4}, {-3.8, 3, 4}},
                         {{-3.9, 0, -4}, {3.9, 3, -3.8}},
                         {{-3.9, 0, 3.8}, {3.9, 3, 4}},
                         {{3.8, 0, -4}, {4, 3, -0.9}},
                         {{3.8, 0, 0.9}, {4, 3, 4}}});
}

TEST_CASE("floors join when they meet within climbing height, and not over a gap or up a wall") {
    const auto [offset, joined] = GENERATE(
        table<Vec3, bool>({{{30, 0, 0}, true}, {{30, 0.6, 3}, true}, {{30, 1.3, 0}, false}, {{30.4, 0, 0}, false}}));
    Site site;
    furnish(site);
    const Transform turned = Transform::rotation({0, 25, 0});
    site.place("slab.obj", {}, {0, 25, 0});
    site.place("slab.obj", turned(offset), {0, 25, 0});
    const pipeline::Baked baked = site.build();
    CHECK(baked.warnings.size() == (joined ? 0 : 1));
    const double length = path_length(blob::File::of(baked.blob), {}, turned(offset));
    CHECK(length == Approx(joined ? navbake::length(offset) : -1).epsilon(0.02));
}

TEST_CASE("the gap and the ledge margin hold between parts") {
    Site site;
    furnish(site);
    site.model("beam", {{{0, -0.2, -0.35}, {6, 0, 0.35}}});
    site.place("slab.obj", {});
    site.place("beam.obj", {15.3, 0, 0});
    site.place("slab.obj", {36.6, 0, 0});
    site.settings.agents[0].ledge_margin = 0.1;
    CHECK(path_length(site.merged(), {}, {36, 0, 0}) == -1);
    site.settings.agents[0].gap = 0.3;
    CHECK(path_length(site.merged(), {}, {36, 0, 0}) == Approx(36));
}

TEST_CASE("a merge of small parts keeps what the whole bake keeps") {
    Site site;
    site.model("pad", {{{0, -0.1, 0}, {3.4, 0, 3.4}}});
    site.place("pad.obj", {});
    site.place("pad.obj", {0, 4, 0});
    CHECK(site.whole().layer().component_count == 2);
    CHECK(site.merged().layer().component_count == 2);
}

TEST_CASE("a building carves the terrain and joins it at its door") {
    Site site;
    furnish(site);
    site.place("slab.obj", {});
    site.place("slab.obj", {30, 0, 0});
    site.place("house.obj", {2, 0, 1}, {0, 40, 0});
    site.place("house.obj", {16, 0, -7}, {0, 200, 0});
    const blob::File merged = site.merged(), whole = site.whole();
    CHECK(path_length(merged, {2, 0.3, 1}, {16, 0.3, -7}) ==
          Approx(path_length(whole, {2, 0.3, 1}, {16, 0.3, -7})).epsilon(0.03));

    const TriangleTree source(site.triangles);
    runtime::Query query(merged.layer());
    std::mt19937 random(1);
    std::uniform_real_distribution<> x(-14, 44), z(-14, 14);
    for (int i = 0; i < 200; ++i) {
        const Vec3 from{x(random), 0, z(random)}, to{x(random), 0, z(random)};
        const runtime::Path path = query.find_path(from, to);
        REQUIRE(path.status == runtime::Status::ok);
        REQUIRE(keeps_clear(path, source, 0.58, {0, 1.35, 0}));
    }

    std::string one, seven;
    with_threads(1, [&] { one = site.build().blob; });
    with_threads(7, [&] { seven = site.build().blob; });
    CHECK((one == seven));
}

TEST_CASE("a path across the borders of turned parts is no longer than a rough one") {
    const double degrees = GENERATE(0, 17, 45);
    const Transform turned = Transform::rotation({0, degrees, 0});
    Site site;
    furnish(site);
    for (const Vec3 at : {Vec3{-15, 0, -15}, Vec3{15, 0, -15}, Vec3{-15, 0, 15}, Vec3{15, 0, 15}})
        site.place("slab.obj", turned(at), {0, degrees, 0});
    for (int i = 0; i < 9; ++i)
        site.place("house.obj", turned(Vec3{i % 3 * 17.3 - 17, 0, std::floor(i / 3.0) * 16.9 - 17}),
                   {0, degrees + 30 * i, 0});
    const blob::File file = site.merged();

    runtime::Query query(file.layer());
    std::mt19937 random(1);
    std::uniform_real_distribution<> across(-29, 29);
    const auto somewhere = [&] { return turned(Vec3{across(random), 0, across(random)}); };
    for (int i = 0; i < 2000; ++i) {
        const Vec3 from = somewhere(), to = somewhere();
        const runtime::Path path = query.find_path(from, to), rough = query.find_path(from, to, {.rough = true});
        REQUIRE(path.status == runtime::Status::ok);
        REQUIRE(path.length <= 1.02 * rough.length);
    }
}

TEST_CASE("blocked volumes and authored links come through a merge") {
    Site site;
    furnish(site);
    site.model("yard", {{{-15, -1, -15}, {15, 0, 15}}, {{10, 0, 8}, {15, 4, 14}}},
               "o nav_block\n" + Site::obj_text({{12, -1, -3}, {15, 3, 3}}) + "o nav_link_ladder_from\n" +
                   Site::obj_text(Box{{8, 0, 11}, {8, 0, 11}}.grown(0.1)) + "o nav_link_ladder_to\n" +
                   Site::obj_text(Box{{12, 4, 11}, {12, 4, 11}}.grown(0.1)));
    site.place("yard.obj", {});
    site.place("slab.obj", {30, 0, 0});
    const blob::File file = site.merged();
    CHECK_FALSE(runtime::locate(file.layer(), {13.5, 0, 0}, 0.5));
    CHECK(path_length(file, {5, 0, 0}, {25, 0, 0}) > 21);
    CHECK(path_length(file, {0, 0, 11}, {13, 4, 11}) == Approx(9 + std::sqrt(32)).epsilon(0.02));
}

TEST_CASE("waypoint graphs come through a merge, at the spacing of the parts") {
    Site site;
    furnish(site);
    site.bake_part("slab", {.agents = {{.modes = {LayerKind::graph}, .spacing = 2}}});
    site.place("slab.nav", {});
    site.place("slab.nav", {30, 0, 0});
    const blob::File file = site.merged();
    REQUIRE(file.layer().kind == LayerKind::graph);
    CHECK(file.layer().id_count == Approx(30 * 15).epsilon(0.2));
    CHECK(path_length(file, {-10, 0, 0}, {40, 0, 0}) == Approx(50).epsilon(0.06));
}

TEST_CASE("layers are matched by name, in whatever order each part has them") {
    Site site;
    furnish(site);
    const pipeline::AgentSettings small{.name = "cat", .radius = 0.2}, large{.name = "cart", .radius = 1.2};
    site.bake_part("slab", {.agents = {small, large}});
    site.bake_part("house", {.agents = {large, small}});
    site.place("slab.nav", {});
    site.place("house.nav", {});

    const blob::File file = site.merged();
    const auto can_enter = [&](const char* agent) {
        return runtime::Query(file.layer(agent)).reachable({10, 0, 0}, {0, 0.3, 0});
    };
    CHECK(can_enter("cat"));
    CHECK_FALSE(can_enter("cart"));
}

TEST_CASE("the order of ground parts changes no path, and a blob for shipping has the same paths in fewer bytes") {
    std::array<Site, 2> sites;
    std::vector<std::tuple<const char*, Vec3, double>> parts{{"slab.obj", {}, 0},
                                                             {"slab.obj", {30, 0, 0}, 0},
                                                             {"house.obj", {14, 0, 1}, 40},
                                                             {"house.obj", {-3, 0, -7}, 200}};
    for (Site& site : sites) {
        furnish(site);
        for (const auto& [source, position, degrees] : parts) site.place(source, position, {0, degrees, 0});
        std::ranges::reverse(parts);
    }
    sites[1].settings.ship = true;

    const blob::File full = sites[0].merged(), shipped = sites[1].merged();
    CHECK(shipped->shapes.empty());
    CHECK(shipped->bytes.size() < full->bytes.size());
    for (int x = -12; x < 44; x += 4)
        CHECK(path_length(shipped, {14, 0.3, 1}, {double(x), 0, -7}) ==
              Approx(path_length(full, {14, 0.3, 1}, {double(x), 0, -7})));
}

TEST_CASE("a tilted ground part is refused by name") {
    Site site;
    furnish(site);
    site.place("slab.obj", {});
    site.place("house.obj", {}, {10, 0, 0});
    const Error error = error_of([&] { site.build(); });
    CHECK(error.code() == Exit::bad_settings);
    CHECK(mentions(error.what(), "part 'p2' is tilted"));
}

}  // namespace
}  // namespace navbake::test
