#include "cli/batch_runs.hpp"
#include "cli/yard.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

struct Yard : TempFolder {
    explicit Yard(const std::string& settings = {}) {
        write("navbake.toml", "root = true\nradius = 0.4\n" + settings);
        write("yard.obj", yard_obj());
        write("site.toml", "[[part]]\nname = 'a'\nsource = 'yard.obj'\n");
    }
};

/// Each way to make a blob of the yard.
Arguments any_command() {
    return GENERATE(Arguments{"bake", "yard.obj"}, Arguments{"bake", "site.toml"}, Arguments{"merge", "site.toml"});
}

void make_blob(const TempFolder& folder, Arguments command, const Arguments& flags = {}) {
    command.insert(command.end(), {"-o", "a.nav", "--strict", "--threads", "1"});
    command.insert(command.end(), flags.begin(), flags.end());
    must_run(folder, command);
}

const auto kOver = Approx(10).margin(0.2), kThrough = Approx(17).margin(0.7);

}  // namespace

TEST_CASE("volumes and links in the settings hold on the ground and on waypoints") {
    const Yard yard(std::string("mode = 'walk,graph'\n") + kDoorSection + kLinkSection + "one-way = true\n");
    make_blob(yard, any_command());
    for (const char* layer : {"walk", "graph"}) {
        CHECK(cross(yard, "a.nav", {"--layer", layer}) < 12);
        CHECK(path_length(yard, "a.nav", "15,0,3", "5,0,3", {"--layer", layer}) > 16);
        CHECK(path_length(yard, "a.nav", "15,0,3", "5,0,3", {"--layer", layer, "--close", "door_01"}) < 0);
    }
}

TEST_CASE("a blocked box turns about its centre") {
    const double turn = GENERATE(0, 90);
    const Yard yard(fmt::format(
        "[[volume]]\nblocked = true\nposition = [10, 1, 10]\nsize = [3, 2, 0.02]\nrotation = [0, {}, 0]", turn));
    make_blob(yard, any_command());
    CHECK((cross(yard, "a.nav") > 0) == (turn == 0));
}

TEST_CASE("markup holds in flight") {
    const Yard yard(R"(
        mode = "fly"
        cell = 0.5
        volume = [{name = "gas", box = [[2, -9, -9], [4, 9, 30]]}, {blocked = true, box = [[14, 1, 9], [16, 3, 11]]}])");
    const Arguments command = any_command();
    make_blob(yard, command);
    CHECK(path_length(yard, "a.nav", "1,2,5", "6,2,5") == Approx(5));
    CHECK(path_length(yard, "a.nav", "1,2,5", "6,2,5", {"--close", "gas"}) != Approx(5).margin(4));
    CHECK(path_length(yard, "a.nav", "15,2,7", "15,2,13") > 6.5);
}

TEST_CASE("a second mesh brings markup, and a door may be one quad") {
    const Yard yard("markup = 'nav/doors.obj'");
    yard.write("nav/doors.obj", "o nav_area_door.001\nv 10 0 9\nv 10 0 11\nv 10 3 11\nv 10 3 9\nf 1 2 3 4\n");
    make_blob(yard, any_command(), {"--depfile", "a.d"});
    CHECK(cross(yard, "a.nav") == kThrough);
    CHECK(cross(yard, "a.nav", {"--close", "door.001"}) < 0);
    CHECK(mentions(read_file(yard / "a.d"), "nav/doors.obj"));
    CHECK(!mentions(read_file(yard / "a.nav"), "doors.obj"));
}

TEST_CASE("verify finds the cutters in a markup file") {
    const Yard yard("markup = 'cut.obj'");
    yard.write("cut.obj", box_obj("nav_cut", {{9, 0.1, 1}, {11, 4, 5}}));
    make_blob(yard, {"bake", "yard.obj"});
    CHECK(cross(yard, "a.nav") == kOver);
    must_run(yard, {"verify", "a.nav", "--against", "yard.obj"});
}

TEST_CASE("a part keeps its own markup, and the whole adds more") {
    const Yard yard;
    yard.write("yard.navbake.toml", kDoorSection);
    make_blob(yard, {"bake", "yard.obj", "--part"});
    rename(yard / "a.nav", yard / "yard.nav");
    yard.write("site.toml", fmt::format(R"(
        part = [{{name = "a", source = "{0}"}}, {{name = "b", source = "{0}", position = [20, 0, 0]}}]
        volume = [{{name = "fence", box = [[20, 0, 0], [20, 2, 20]]}}])",
                                        GENERATE("yard.obj", "yard.nav")));
    yard.write("outer.toml", "[[part]]\nsource = 'site.toml'");
    make_blob(yard, {GENERATE("bake", "merge"), GENERATE("site.toml", "outer.toml")});

    CHECK(cross(yard, "a.nav", {"--close", "a/door_01"}) < 0);
    CHECK(cross(yard, "a.nav", {"--close", "b/door_01"}) == kThrough);
    CHECK(path_length(yard, "a.nav", "25,0,3", "35,0,3", {"--close", "b/door_01"}) < 0);
    CHECK(path_length(yard, "a.nav", "15,0,3", "25,0,3") == kOver);
    CHECK(path_length(yard, "a.nav", "15,0,3", "25,0,3", {"--close", "fence"}) < 0);
}

TEST_CASE("a cost names a type, a volume, a link or a kind of link") {
    const Yard yard(std::string("mode = 'walk,graph'\n") + kLinkSection + "area = 'rope'\n" +
                    "[[volume]]\nname = 'mud_1'\nbox = [[6, 0, 1], [9, 1, 5]]");
    const std::string cost = GENERATE("rope=50", "zip=50", "authored=50", "mud=50", "MUD_1=50");
    make_blob(yard, {GENERATE("bake", "merge"), "site.toml"}, {"--cost", cost});
    for (const char* layer : {"walk", "graph"}) CHECK(cross(yard, "a.nav", {"--layer", layer}) > 16);
}

TEST_CASE("a link keeps its own type within a volume") {
    const Yard yard(std::string(kLinkSection) +
                    "area = 'rope'\n[[volume]]\nname = 'mud'\nbox = [[6, 0, 1], [14, 1, 5]]");
    make_blob(yard, {"bake", "yard.obj"});
    CHECK(cross(yard, "a.nav") == kOver);
    CHECK(cross(yard, "a.nav", {"--close", "rope"}) > 16);
}

TEST_CASE("agents differ in costs, links, volumes, seeds and what they ignore") {
    const Yard yard(std::string(kLinkSection) + R"(
        cost = 50
        [[volume]]
        blocked = true
        box = [[9, 0, 8], [11, 3, 12]]
        agents = ["barred", "seeded"]
        [[agent]]
        name = "plain"
        [[agent]]
        name = "bold"
        cost.zip = 1
        [[agent]]
        name = "barred"
        ignore-links = "z*"
        [[agent]]
        name = "seeded"
        ignore-links = "z*"
        seed = [5, 0, 5]
        [[agent]]
        name = "tank"
        ignore = ["wall", "nav_area_*"]
        ignore-links = "zip")");
    yard.write("yard.obj", yard_obj() + box_obj("nav_area_door", {{9.9, 0, 0}, {10.1, 3, 20}}));
    // The volume across the yard makes a merge bake the wall again, from what the part embeds.
    yard.write("site.navbake.toml", "[[volume]]\nname = 'dust'\nbox = [[8, 0, 0], [12, 1, 20]]");
    const Arguments command = any_command();
    make_blob(yard, command);

    CHECK(cross(yard, "a.nav", {"--layer", "plain"}) == kThrough);
    CHECK(cross(yard, "a.nav", {"--layer", "plain", "--close", "door"}) < 0);
    CHECK(cross(yard, "a.nav", {"--layer", "bold"}) == kOver);
    CHECK(cross(yard, "a.nav", {"--layer", "barred"}) < 0);
    CHECK(cross(yard, "a.nav", {"--layer", "tank", "--close", "door"}) == kOver);
    CHECK(path_length(yard, "a.nav", "15,0,3", "15,0,9", {"--layer", "barred"}) == Approx(6));
    CHECK(path_length(yard, "a.nav", "15,0,3", "15,0,9", {"--layer", "seeded"}) < 0);
    must_run(yard, {"verify", "a.nav", "--against", command[1]});
}

TEST_CASE("a batch follows markup files, and does not bake them") {
    const TempFolder folder;
    folder.write("art/navbake.toml", "root = true");
    folder.write("art/yard.obj", yard_obj());
    folder.write("art/yard.navbake.toml", "markup = 'one/nav.obj'");
    folder.write("art/one/nav.obj", box_obj("nav_area_door", kDoorway));
    folder.write("art/site.toml", "[[part]]\nsource = 'yard.obj'");
    const Names both{"site.toml", "yard.obj"};
    const BatchRun first = run_batch(folder, {"--strict", "--depfile", "all.d"});
    CHECK(first.code == 0);
    CHECK(first.baked == both);
    CHECK(mentions(read_file(folder / "all.d"), "one/nav.obj"));
    CHECK(cross(folder, "out/site.nav", {"--close", "door"}) < 0);
    CHECK(run_batch(folder, {"--cache", "out/.navbake/cache"}, "elsewhere", folder / "art").cached == both);

    folder.write("art/one/nav.obj", box_obj("nav_block", kDoorway));
    CHECK(run_batch(folder).baked == both);
    CHECK(cross(folder, "out/site.nav") < 0);

    folder.write("art/two/nav.obj", box_obj("nav_area_gate", kDoorway));
    folder.write("art/yard.navbake.toml", "markup = 'two/nav.obj'");
    CHECK(run_batch(folder, {"--exclude", "one"}).baked == both);

    folder.write("art/yard.navbake.toml", std::string("markup = 'two/nav.obj'\n") + kLinkSection);
    CHECK(run_batch(folder, {"--exclude", "one"}).baked == both);
    CHECK(cross(folder, "out/site.nav") == kOver);
}

}  // namespace navbake::test
