#include <random>

#include "format/cell.hpp"
#include "merge/site.hpp"
#include "runtime/overlay.hpp"
#include "support/parallel.hpp"

namespace navbake::test {
namespace {

constexpr double kRadius = 0.4;

/// `tube` runs from z = 0 to 10 and is 4 m wide inside; `crate` is a solid cube of 5 m.
void furnish_space(Site& site) {
    site.settings.agents = {{.modes = {LayerKind::fly}, .cell = 0.25, .radius = kRadius}};
    site.model("tube", {{{-2.3, -2.3, 0}, {-2, 2.3, 10}},
                        {{2, -2.3, 0}, {2.3, 2.3, 10}},
                        {{-2.1, -2.3, 0}, {2.1, -2, 10}},
                        {{-2.1, 2, 0}, {2.1, 2.3, 10}}});
    site.model("crate", {{Vec3::all(-2.5), Vec3::all(2.5)}});
}

void bake_inside_of_tube(const Site& site) {
    pipeline::Settings inside = site.settings;
    inside.bounds = Box{{-2, -2, 0}, {2, 2, 10}};
    inside.seeds = {{0, 0, 5}};
    site.bake_part("tube", inside);
}

void scatter(Site& site, std::mt19937& random, int count) {
    const auto up_to = [&](double most) {
        return Vec3{double(random()), double(random()), double(random())} * (most / 0x1p32);
    };
    for (int i = 0; i < count; ++i) {
        const Vec3 at = up_to(18);
        site.place(i % 3 == 0 ? "crate.obj" : "tube.obj", at, up_to(360));
    }
}

TEST_CASE("a turned row of tubes is flown from end to end, and stored once") {
    Site site;
    furnish_space(site);
    const Transform turned = Transform::rotation({0, 33, 0});
    for (int i = 0; i < 8; ++i) site.place("tube.obj", turned(Vec3{0, 0, 10.0 * i}), {0, 33, 0});
    const blob::File file = site.merged();
    runtime::Query query(file.layer());
    const runtime::Path path = query.find_path(turned(Vec3{1, 1, 2}), turned(Vec3{-1, 0, 78}));
    REQUIRE(path.status == runtime::Status::ok);
    CHECK(path.length == Approx(76.03).epsilon(0.001));
    CHECK(keeps_clear(path, TriangleTree(site.triangles), kRadius));
    CHECK(file->shapes.size() == 1);
    for (const format::Frame& frame : file.layer().frames) CHECK((frame.derived || frame.piece_index == 0));
}

TEST_CASE("a wider ship keeps its clearance among turned parts, merged or baked whole") {
    constexpr double kWider = kRadius + 0.25;
    Site site;
    furnish_space(site);
    site.settings.agents[0].cell = 0.5;
    std::mt19937 random(3);
    scatter(site, random, 3);
    const TriangleTree source(site.triangles);
    const blob::File file = GENERATE(false, true) ? site.merged() : site.whole();
    const runtime::Overlay overlay(file.layer(), {}, kWider);
    runtime::Query query(overlay.layer());
    const auto somewhere = [&] { return Vec3{double(random()), double(random()), double(random())} * (24 / 0x1p32); };
    for (int i = 0; i < 200; ++i) {
        const Vec3 a = somewhere(), b = somewhere();
        const runtime::Path path = query.find_path(a, b);
        REQUIRE(keeps_clear(path, source, kWider - 1e-4));
        // Nothing inside a part is this far from its walls.
        if (source.is_clear(a, a, 2.6) && source.is_clear(b, b, 2.6)) REQUIRE(path.status == runtime::Status::ok);
    }
}

TEST_CASE("scattered parts are as safe, connected and direct as their whole bake") {
    Site site;
    furnish_space(site);
    std::mt19937 random(GENERATE(1, 2));
    scatter(site, random, 9);
    const blob::File merged = site.merged(), whole = site.whole();
    const TriangleTree source(site.triangles);

    int unsafe_edges = 0;
    merged.layer().for_each_region([&](const format::Region& region) {
        const format::Cell cell(region);
        const Polygon face = cell.face(int(region.id() % cell.face_count()));
        for (int i = 0; i < face.size(); ++i) unsafe_edges += source.is_clear(face[i], face.after(i), kRadius) ? 0 : 1;
    });
    CHECK(unsafe_edges == 0);

    runtime::Query query(merged.layer()), reference(whole.layer());
    std::uniform_real_distribution<> coordinate(-4, 22);
    double length = 0, whole_length = 0;
    for (int i = 0; i < 150; ++i) {
        const Vec3 from{coordinate(random), coordinate(random), coordinate(random)},
            to{coordinate(random), coordinate(random), coordinate(random)};
        const runtime::Path wanted = reference.find_path(from, to, {.snap = 0});
        if (wanted.status != runtime::Status::ok) continue;
        const runtime::Path path = query.find_path(from, to);
        REQUIRE(path.status == runtime::Status::ok);
        REQUIRE(keeps_clear(path, source, kRadius));
        length += path.length;
        whole_length += wanted.length;
    }
    CHECK(whole_length > 1000);
    CHECK(length < 1.05 * whole_length);
}

TEST_CASE("a merge has the same bytes at any thread count") {
    Site site;
    furnish_space(site);
    std::mt19937 random(3);
    scatter(site, random, 6);
    std::string one, seven;
    with_threads(1, [&] { one = site.build().blob; });
    with_threads(7, [&] { seven = site.build().blob; });
    CHECK((one == seven));
}

TEST_CASE("what lies inside another part's solid is dropped") {
    Site site;
    furnish_space(site);
    site.model("rock", {{Vec3::all(-8), Vec3::all(8)}});
    site.place("rock.obj", {});
    site.place("tube.obj", {0, 0, 2});
    const blob::File file = site.merged();
    CHECK_FALSE(runtime::locate(file.layer(), {0, 0, 4}, 0.5));
    CHECK(path_length(file, {0, 0, 10}, {0, 0, 40}) == Approx(30));
}

TEST_CASE("interiors that do not overlap get as many bridges as asked for") {
    Site site;
    furnish_space(site);
    bake_inside_of_tube(site);
    site.settings.stitch = GENERATE(1, 2);
    site.place("tube.nav", {});
    site.place("tube.nav", {0, 0, 13});
    const blob::File file = site.merged();
    CHECK(path_length(file, {0, 0, 2}, {0, 0, 21}) == Approx(19).epsilon(0.05));
    CHECK(std::ssize(file.layer().joins) == 2 * site.settings.stitch);
}

TEST_CASE("a blocked seam is never forced, and is reported with its position") {
    Site site;
    furnish_space(site);
    bake_inside_of_tube(site);
    site.model("lid", {{{-30, -30, 0}, {30, 30, 0.2}}});
    pipeline::Settings corner = site.settings;
    corner.bounds = Box{{28, 28, 2}, {29, 29, 3}};
    site.bake_part("lid", corner);
    site.place("tube.nav", {});
    site.place("tube.nav", {0, 0, 13});
    site.place("lid.nav", {0, 0, 11});
    const pipeline::Baked baked = site.build();
    CHECK(path_length(blob::File::of(baked.blob), {0, 0, 2}, {0, 0, 21}) == -1);
    REQUIRE(baked.warnings.size() == 2);  // a tube, and the corner of the lid
    CHECK(mentions(baked.warnings[0].message, "stay apart"));
    CHECK(Box{{-2, -2, 0}, {2, 2, 23}}.contains(*baked.warnings[0].position));
}

TEST_CASE("the mouths of an interior open onto the space between the other parts") {
    Site site;
    furnish_space(site);
    bake_inside_of_tube(site);
    site.place("tube.nav", {}, {0, 20, 0});
    site.place("crate.obj", {30, 0, 0});
    const blob::File file = site.merged();
    const Transform turn = Transform::rotation({0, 20, 0});
    for (const double z : {-9.0, 19.0})
        CHECK(path_length(file, turn(Vec3{0, 0, 5}), turn(Vec3{0, 0, z})) == Approx(14).epsilon(0.1));
}

TEST_CASE("parts whose bounds coincide are joined to open space") {
    Site site;
    furnish_space(site);
    site.place("crate.obj", {});
    site.place("crate.obj", {GENERATE(0.0, 0.01), 0, 0}, {0, GENERATE(0.0, 180.0), 0});
    site.place("crate.obj", {40, 0, 0});
    const pipeline::Baked baked = site.build();
    CHECK(baked.warnings.empty());
    CHECK(path_length(blob::File::of(baked.blob), {3.2, 0, 0}, {36.8, 0, 0}) == Approx(33.6).epsilon(0.02));
}

TEST_CASE("a hollow part keeps its inside, and a solid one beside it does not") {
    Site site;
    furnish_space(site);
    pipeline::Settings room = site.settings;
    room.hollow = true;
    room.seeds = {{0, 0, 0}};
    site.bake_part("crate", room);
    site.model("rock", {{Vec3::all(-2.5), Vec3::all(2.5)}});
    site.place("crate.nav", {});
    site.place("rock.obj", {20, 0, 0});
    site.place("tube.obj", {20, 0, 1});
    const blob::File file = site.merged();
    CHECK(path_length(file, {-1, 0, 0}, {1, 0, 0}) == Approx(2));
    CHECK_FALSE(runtime::locate(file.layer(), {20, 0, 1.5}, 0.1));
}

TEST_CASE("a cutter opens its own part only, merged or baked whole") {
    Site site;
    furnish_space(site);
    site.model("gate", {{{-8, -8, 0}, {8, 8, 1}}}, "o nav_cut\n" + Site::obj_text({{-1, -1, -9}, {1, 1, 9}}));
    site.place("gate.obj", {});
    site.place("crate.obj", {0, 0, 6});
    for (const blob::File& file : {site.merged(), site.whole()}) {
        CHECK(path_length(file, {0, 0, -2}, {0, 0, 2}) == Approx(4));
        CHECK_FALSE(runtime::locate(file.layer(), {0, 0, 6}, 0.5));
    }
}

TEST_CASE("the hull of an assembly unites touching solids, and leaves their bore open") {
    Site site;
    furnish_space(site);
    site.model("duct", {{{-1, -1, 0}, {0, 0, 30}},
                        {{0, -1, 0}, {1, 0, 30}},
                        {{1, -1, 0}, {2, 0, 30}},
                        {{-1, 0, 0}, {0, 1, 30}},
                        {{1, 0, 0}, {2, 1, 30}},
                        {{-1, 1, 0}, {2, 2, 30}}});
    site.bake_part("duct", site.settings);
    site.place("duct.nav", {});
    site.place("duct.nav", {0, 0, 30});
    CHECK(signed_volume(site.build(GENERATE(true, false), true).hull) == Approx(8 * 60).epsilon(0.02));
}

TEST_CASE("a merge records the agent of its parts, and warns of flags that come too late") {
    Site site;
    furnish_space(site);
    site.bake_part("crate", site.settings);
    site.place("crate.nav", {});
    CHECK(site.build().warnings.empty());

    site.settings.agents[0].radius = 2;
    const pipeline::Baked baked = site.build();
    REQUIRE(baked.warnings.size() == 1);
    CHECK(mentions(baked.warnings[0].message, "another --radius,"));
    CHECK(pipeline::from_toml(blob::File::of(baked.blob)->settings).agents[0].radius == kRadius);
}

TEST_CASE("a merged blob can be a part") {
    Site site, outer;
    furnish_space(site);
    site.place("tube.obj", {});
    site.place("tube.obj", {0, 0, 10});
    outer.folder.write("pair.nav", site.build().blob);
    outer.place("pair.nav", {}, {0, 90, 0});
    outer.place("pair.nav", {20, 0, 0}, {0, 90, 0});
    const blob::File file = outer.merged();
    CHECK(path_length(file, {1, 0, 0}, {39, 0, 0}) == Approx(38));
    CHECK(file->parts.size() == 4);
    CHECK(file->parts[3].name == "p2/p2");
}

TEST_CASE("parts that do not fit are refused by name") {
    Site site;
    furnish_space(site);
    site.bake_part("tube", site.settings);
    site.place("tube.nav", {});
    site.place("crate.nav", {20, 0, 0});
    site.bake_part("crate", site.settings, false);
    CHECK(mentions(error_of([&] { site.build(); }).what(), "part 'p2' holds no collision geometry"));

    pipeline::Settings wider = site.settings;
    wider.agents[0].radius = 1;
    site.bake_part("crate", wider);
    CHECK(mentions(error_of([&] { site.build(); }).what(), "part 'p2' was baked for 'fly' (radius 1)"));
}

}  // namespace
}  // namespace navbake::test
