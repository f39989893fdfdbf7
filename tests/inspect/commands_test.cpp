// The inspection commands on real bakes of the samples.

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "kit/catch.hpp"
#include "scene/import.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace navbake::test {
namespace {

/// A box to add to the end of an OBJ file.
std::string crate_text(Vec3 centre, double size) {
    std::string text = "o crate\nusemtl crate\n";
    for (int corner = 0; corner < 8; ++corner) {
        text += "v";
        for (int axis = 0; axis < 3; ++axis)
            text += " " + std::to_string(centre[axis] + size * ((corner >> axis & 1) - 0.5));
        text += "\n";
    }
    return text + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
}

/// Bakes a sample, adds a crate to it, and checks that `verify` objects and that `diff` points at the crate.
void check_crate(const std::string& sample, const Arguments& flags, Vec3 centre, double size) {
    const TempFolder folder;
    const std::string mesh = read_file(project_file(sample));
    folder.write("old.obj", mesh);
    folder.write("new.obj", mesh + crate_text(centre, size));
    for (const std::string name : {"old", "new"}) {
        Arguments command{"bake", name + ".obj", "-o", name + ".nav"};
        command.insert(command.end(), flags.begin(), flags.end());
        REQUIRE(run_navbake(folder, command).code == 0);
        const Ran sound = run_navbake(folder, {"verify", name + ".nav", "--against", name + ".obj"});
        INFO(sound.out);
        CHECK(sound.code == 0);
    }
    const Ran stale = run_navbake(folder, {"verify", "old.nav", "--against", "new.obj"});
    CHECK(stale.code == 1);
    CHECK(mentions(stale.out, "structure: ok"));

    CHECK(run_navbake(folder, {"diff", "old.nav", "old.nav"}).code == 0);
    const Ran diff = run_navbake(folder, {"diff", "old.nav", "new.nav", "--json"});
    CHECK(diff.code == 1);
    const std::vector<double> lost = Json::parse(diff.out)["layers"].at(0)["lost"].at(0)["centre"];
    CHECK(distance({lost[0], lost[1], lost[2]}, centre) < size);
}

TEST_CASE("a crate beside the station fails verify, and diff points at it") {
    check_crate("data/station.obj", {"--mode", "fly", "--cell", "2", "--radius", "2"}, {-40, 0, 30}, 2);
}

TEST_CASE("a crate in the yard fails verify, and diff points at it") {
    check_crate("data/level.obj", {}, {3, 0.6, 2}, 1.2);
}

TEST_CASE("a merged assembly passes verify in every mode") {
    // The corners of the hubs' roofs lie exactly over an edge between two triangles.
    const TempFolder folder;
    const std::string assembly = project_file("data/assembly.toml").string();
    REQUIRE(run_navbake(folder, {"merge", assembly, "--mode", "walk,graph,fly", "-o", "a.nav"}).code == 0);
    const Ran ran = run_navbake(folder, {"verify", "a.nav", "--against", assembly});
    INFO(ran.out);
    CHECK(ran.code == 0);
}

TEST_CASE("bakes of the corpus pass verify") {
    const TempFolder folder;
    for (const std::string name :
         {"ground/dungeon.obj", "ground/oasago2.obj", "space/jpm.dae", "voxel/Complex.3dmap"}) {
        const std::string path = absolute(corpus_file(name)).string();
        const std::string mode = name.starts_with("ground") ? "walk" : "fly";
        REQUIRE(run_navbake(folder, {"bake", path, "--mode", mode, "-o", "a.nav"}).code == 0);
        const Ran ran = run_navbake(folder, {"verify", "a.nav", "--against", path});
        INFO(name << ": " << ran.out);
        CHECK(ran.code == 0);
    }
}

TEST_CASE("a bake with --stages writes each stage, and leaves the blob alone") {
    const TempFolder folder;
    folder.write("box.obj", crate_text({0, 0, 0}, 10));
    const Arguments bake{"bake",     "box.obj", "--mode", "walk,fly", "--cell", "0.5",
                         "--radius", "0.5",     "--up",   "z",        "-o"};
    const auto bake_with = [&](Arguments more) {
        more.insert(more.begin(), bake.begin(), bake.end());
        REQUIRE(run_navbake(folder, more).code == 0);
    };
    bake_with({"plain.nav"});
    bake_with({"staged.nav", "--stages", "a/b"});
    CHECK((read_file(folder / "plain.nav") == read_file(folder / "staged.nav")));

    const auto stage = [&](const std::string& name) {
        const std::filesystem::path path = folder / ("a/b/" + name + ".obj");
        return scene::import_files({&path, 1}, {}).scene.triangles;
    };
    CHECK(signed_volume(stage("collision")) == Approx(1000));
    // The flood drops the inside of the box.
    CHECK(signed_volume(stage("fly.voxels")) - signed_volume(stage("fly.flood")) == Approx(620).margin(110));
    for (const std::string name : {"walk.voxels", "walk.slabs", "walk.regions"}) {
        const Box roof = bounds_of(stage(name));
        CHECK(roof.lo.z == Approx(5).margin(0.02));
        CHECK(roof.size().x == Approx(9).margin(0.51));
    }
}

TEST_CASE("verify imports with the blob's settings, and checks named points") {
    const TempFolder folder;
    const std::string station = project_file("data/station.obj").string();
    REQUIRE(run_navbake(folder,
                        {"bake", station, "--mode", "fly", "--cell", "1", "--scale", "0.5", "--up", "z", "-o", "a.nav"})
                .code == 0);
    folder.write("open.toml", "tunnel = [0, 0, 0]\nhangar = [14, 0, 4.5]\n");
    CHECK(run_navbake(folder, {"verify", "a.nav", "--against", station, "--connect", "open.toml"}).out ==
          "fly: structure: ok\nfly: safety: ok\nfly: connections: ok\n");
    folder.write("typo.toml", "layer = 'fyl'\ntunnel = [0, 0, 0]\n");
    CHECK(run_navbake(folder, {"verify", "a.nav", "--connect", "typo.toml"}).code == 2);
    CHECK(run_navbake(folder, {"export", "a.nav", "-o", "a.xyz"}).code == 2);
    CHECK(run_navbake(folder, {"dump", "open.toml"}).code == 3);

    const Ran piped = run_program(
        folder, {"bash", "-o", "pipefail", "-c", "\"$0\" dump a.nav --full | head -1", navbake_with({})[0]});
    CHECK(piped.code == 0);
    CHECK(piped.err.empty());
    CHECK(piped.out.starts_with("navbake blob, format 2"));
}

}  // namespace
}  // namespace navbake::test
