#include "cli/yard.hpp"
#include "sectors/level.hpp"
#include "support/platform/files.hpp"

namespace navbake::test {
namespace {

/// Two files of 80 by 20 m side by side, which make eight sectors.
struct Tiles : TempFolder {
    Tiles() {
        write("navbake.toml", "root = true\nsector = 20\njump-down = 2\n");
        write_tile("north.obj", 20, 30);
        write_tile("south.obj", 0, 30);
    }

    void write_tile(const std::string& name, double z, double crate) const {
        write(name, object_obj("slab", box_triangles({{0, -1, z}, {80, 0, z + 20}})) +
                        object_obj("crate", box_triangles({{crate, 0, z + 1}, {crate + 1, 1.5, z + 2}})));
    }

    void plan() const { must_run(*this, {"plan", "north.obj", "south.obj", "-o", "out", "--plan", "work"}); }
};

Json report_of_run(const TempFolder& folder, int code = 0) {
    const Ran ran = run_navbake(folder, {"run", "work", "--report", "run.json"});
    INFO(ran.err);
    REQUIRE(ran.code == code);
    return Json::parse(read_file(folder / "run.json"));
}

}  // namespace

TEST_CASE("the plan of a world gives the bytes of one process, and its sectors are safe") {
    const TempFolder folder;
    folder.write("level.obj", level_obj(3));
    const Arguments settings{"level.obj", "--sector=16", "--mode=walk,graph,fly", "--cell=0.4", "--mantle=1.6"};
    const auto with_settings = [&](Arguments arguments) {
        arguments.insert(arguments.begin() + 1, settings.begin(), settings.end());
        return arguments;
    };
    must_run(folder, with_settings({"bake", "--apart", "-o", "one"}));
    must_run(folder, with_settings({"plan", "-o", "out", "--plan", "work"}));
    std::filesystem::rename(folder / "level.obj", folder / "moved.obj");
    CHECK(report_of_run(folder)["baked"] == 16);
    CHECK((files_below(folder / "out") == files_below(folder / "one")));
    for (const auto& [name, bytes] : files_below(folder / "out"))
        must_run(folder, {"verify", "out/" + name, "--against", "moved.obj"});
}

TEST_CASE("an edit runs only the sector that it touches, and a sector that is gone is removed") {
    const Tiles folder;
    folder.plan();
    CHECK(report_of_run(folder)["baked"] == 8);
    CHECK(report_of_run(folder)["cached"] == 8);

    folder.write_tile("south.obj", 0, 29.5);
    CHECK(mentions(run_navbake(folder, {"run", "work"}).err, "south.obj: is newer than the plan"));
    folder.plan();
    const Json edited = report_of_run(folder);
    CHECK(edited["baked"] < 4);
    CHECK(edited["commands"][2]["name"] == "sector_1_0");
    CHECK(edited["commands"][2]["status"] == "baked");

    folder.write("out/sector_0_0.nav", read_file(folder / "out/sector_1_0.nav"));
    CHECK(report_of_run(folder)["baked"] == 1);
    must_run(folder, {"plan", "south.obj", "-o", "out", "--plan", "work"});
    report_of_run(folder);
    CHECK(files_below(folder / "out").size() == 4);
}

TEST_CASE("each command of a folder's plan needs only its inputs, and together they give the batch's bytes") {
    const Project folder;
    write_floor_gltf(folder, "art/deep/it's $(a) [floor]", 6);
    folder.write("art/deep/navbake.toml", "radius = 0.5\n");
    folder.write("art/dock.obj", floor_obj(8));
    folder.write("art/dock.navbake.toml", "part = true\n");
    folder.write("art/base.toml",
                 "[[part]]\nsource = 'dock.nav'\n[[part]]\nsource = 'dock.nav'\nposition = [8, 0, 0]\n");
    must_run(folder, {"batch", "art", "-o", "one", "--margin", "3"});
    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work", "--margin", "3"});

    const Json commands = Json::parse(read_file(folder / "work/plan.json"))["commands"];
    REQUIRE(commands.size() == 2);
    for (const Json& command : commands) {
        const TempFolder sandbox;
        for (const std::string input : command["inputs"]) sandbox.write(input, read_file(folder / input));
        Arguments arguments = command["arguments"];
        arguments.insert(arguments.end(), {"-o", command["target"]});
        must_run(sandbox, arguments);
        CHECK(files_below(sandbox / "out").size() == command["outputs"].size());
        for (const auto& [name, bytes] : files_below(sandbox / "out"))
            CHECK((bytes == read_file(folder / "one" / name)));
    }

    folder.write("art/broken.obj", "f 1 2 3\n");
    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work", "--margin", "3"});
    const Json report = report_of_run(folder, 3);
    CHECK((files_below(folder / "out") == files_below(folder / "one")));
    CHECK(report["commands"][1]["attempts"] == 1);
    CHECK(mentions(report["commands"][1]["log"].get<std::string>(), "broken.obj"));
}

TEST_CASE("planning loses no file, and a plan that is refused leaves the earlier one whole") {
    const Tiles folder;
    folder.write("mine/plan.json", "{}");
    folder.write("mine/receipts/may.txt", "paid");
    CHECK(run_navbake(folder, {"plan", "north.obj", "-o", "out", "--plan", "mine"}).code == 2);
    CHECK(read_file(folder / "mine/plan.json") == "{}");

    folder.plan();
    folder.write("work/slices/notes.txt", "keep");
    folder.plan();
    CHECK(exists(folder / "work/slices/notes.txt"));

    const auto planned = files_below(folder / "work");
    const Ran typo =
        run_navbake(folder, {"plan", "north.obj", "-o", "out", "--plan", "work", "--strict", "--cost", "jump-dwon=3"});
    CHECK(typo.code == 1);
    CHECK(mentions(typo.err, "the nearest is 'jump-down'"));
    {
        const platform::FileLock running(folder / "work/navbake-plan.lock");
        CHECK(mentions(run_navbake(folder, {"plan", "north.obj", "-o", "out", "--plan", "work"}).err, "is running"));
    }
    CHECK((files_below(folder / "work") == planned));
}

TEST_CASE("a run names a source of a world that has gone, or has new settings") {
    const Tiles folder;
    folder.plan();
    report_of_run(folder);
    folder.write("south.navbake.toml", "radius = 1\n");
    CHECK(mentions(run_navbake(folder, {"run", "work"}).err, "south.navbake.toml: is newer than the plan"));
    remove(folder / "south.navbake.toml");
    remove(folder / "north.obj");
    CHECK(mentions(run_navbake(folder, {"run", "work"}).err, "north.obj: has gone"));
}

TEST_CASE("a run of a folder ends as a batch would, whatever has changed since the plan") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(8));
    folder.write("art/b.obj", floor_obj(9));
    folder.write("art/c.obj", floor_obj(10));
    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work"});
    report_of_run(folder);

    remove(folder / "art/c.obj");
    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work", "--prune", "--time-limit", "100"});
    report_of_run(folder);
    folder.write("art/a.navbake.toml", "radius = 1.5\n");
    folder.write("art/d.obj", floor_obj(11));
    CHECK(mentions(report_of_run(folder)["closing"]["log"].get<std::string>(), "baked a.obj"));
    must_run(folder, {"batch", "art", "-o", "one"});
    CHECK((files_below(folder / "out") == files_below(folder / "one")));

    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work", "--strict", "--ignore", "nothing*"});
    const Json strict = report_of_run(folder, 1);
    CHECK(strict["failed"] == 0);
    CHECK(mentions(strict["closing"]["log"].get<std::string>(), "nothing*"));
}

TEST_CASE("a command that sees only its own asset passes over the settings for others") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(8));
    folder.write("art/navbake.toml", "strict = true\ncost.water = 4\n[[rule]]\nmatch = 'ship*'\nradius = 2\n");
    CHECK(run_navbake(folder, {"batch", "art", "-o", "out"}).code == 1);
    CHECK(run_navbake(folder, {"batch", "art", "-o", "out", "--only", "a.obj"}).code == 0);
}

TEST_CASE("two sources of one blob share a command, which refuses them") {
    const Project folder;
    folder.write("art/twin.obj", floor_obj(8));
    write_floor_gltf(folder, "art/twin", 6);
    must_run(folder, {"plan", "art", "-o", "out", "--plan", "work"});
    CHECK(report_of_run(folder, 2)["commands"].size() == 1);
}

TEST_CASE("what cannot be planned or run is refused with its cause") {
    const Tiles folder;
    const auto refusal = [&](const Arguments& arguments, int code) {
        const Ran ran = run_navbake(folder, arguments);
        CHECK(ran.code == code);
        return ran.err;
    };
    CHECK(mentions(refusal({"plan", "north.obj", "-o", "out", "--plan", "."}, 2), "holds something else"));
    CHECK(mentions(refusal({"plan", "north.obj", "--mode=fly", "-o", "out", "--plan", "work"}, 2), "give --cell"));
    CHECK(mentions(refusal({"plan", "north.obj", "--scale=1e5", "-o", "out", "--plan", "work"}, 4), "the limit is"));
    CHECK_FALSE(exists(folder / "work/.scratch"));
    CHECK(mentions(refusal({"plan", "north.obj", "--seed=1,0,21", "-o", "out", "--plan", "work"}, 0), "every island"));
    CHECK(mentions(refusal({"plan", "north.obj", "-o", "caf\xE9", "--plan", "work"}, 3), "UTF-8"));
    CHECK(mentions(refusal({"plan", "nowhere", "-o", "out", "--plan", "work"}, 3), "no such file or folder"));
    CHECK(mentions(refusal({"run", "nowhere"}, 3), "plan.json"));

    folder.plan();
    folder.write("work/slices/sector_0_0.slice", read_file(folder / "work/slices/sector_0_0.slice") + 'x');
    CHECK(mentions(refusal({"run", "work"}, 3), "sector_0_0.slice: not a slice of this navbake, or damaged"));
    CHECK(files_below(folder / "out").size() == 7);

    folder.plan();
    folder.write("out/sector_0_0.nav/in the way", "");
    CHECK(report_of_run(folder, 5)["commands"][0]["attempts"] == 3);
}

}  // namespace navbake::test
