#include <nlohmann/json.hpp>

#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "kit/catch.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace navbake::test {

TEST_CASE("help and the version go to standard output") {
    const TempFolder folder;
    CHECK(run_navbake(folder, {"--version"}).out.starts_with("navbake 0."));
    for (const char* command : {"bake", "merge", "batch", "config", "init"}) {
        const Ran help = run_navbake(folder, {command, "--help"});
        CHECK(help.code == 0);
        CHECK(mentions(help.out, std::string("\n  navbake ") + command));
    }
    CHECK(mentions(run_navbake(folder, {"bake", "--help"}).out, "--slope DEGREES"));
}

TEST_CASE("each kind of failure has its exit code and loses nothing") {
    const auto [arguments, code, expected] = GENERATE(table<Arguments, int, std::string>({
        {{"bkae"}, 2, "the nearest is bake"},
        {{"bake", "a.obj"}, 2, "--output is required"},
        {{"bake", "a.obj", "-o", "a.nav", "--raduis", "1"}, 2, "the nearest is --radius"},
        {{"bake", "a.obj", "-o", "a.nav", "--cell", "nan"}, 2, "cell must be a number"},
        {{"bake", "a.obj", "-o", "a.nav", "--config", "none.toml"}, 2, "none.toml"},
        {{"bake", "a.obj", "-o", "./a.obj"}, 2, "is an input"},
        {{"bake", "a.obj", "-o", "a.nav", "--hull", "a.obj"}, 2, "is an input"},
        {{"bake", "a.obj", "-o", "a.nav", "--report", "a.nav"}, 2, "two outputs"},
        {{"bake", "b.gltf", "-o", "b.bin"}, 2, "is an input"},
        {{"bake", "none.obj", "-o", "a.nav"}, 3, "none.obj"},
        {{"merge", "a.obj", "-o", "a.nav"}, 3, "is no assembly"},
        {{"bake", "a.obj", "-o", "none/a.nav"}, 5, "none/a.nav"},
        {{"bake", "a.obj", "-o", "a.nav", "--strict", "--ignore", "nothing"}, 1, "--strict"},
        {{"batch", ".", "-o", "out", "--shard", "0/2"}, 2, "K from 1 to N"},
        {{"batch", ".", "-o", "out", "--cache-size", "much"}, 2, "a size such as"},
        {{"batch", "none", "-o", "out"}, 3, "is no folder"},
        {{"batch", ".", "-o", "a.nav"}, 5, "cannot write"},
    }));
    const Project folder;
    folder.write("a.obj", floor_obj(6));
    folder.write("a.nav", "the last good blob");
    write_floor_gltf(folder, "b", 6);
    const auto before = files_below(folder.path());

    const Ran ran = run_navbake(folder, arguments);
    INFO(ran.err);
    CHECK(ran.code == code);
    CHECK(mentions(ran.err, expected));
    CHECK(ran.out.empty());
    CHECK((files_below(folder.path()) == before));
}

TEST_CASE("a bake takes negative points, and writes its report") {
    const TempFolder folder;
    folder.write("a.obj", floor_obj(6));
    const Ran ran = run_navbake(folder, {"bake", "--mode", "fly", "--cell", "1", "--seed", "-1,2,-1", "a.obj",
                                         "--bounds", "-4,-4,-4,10,6,10", "-o", "a.nav", "--report", "r.json"});
    INFO(ran.err);
    REQUIRE(ran.code == 0);
    CHECK(mentions(read_file(folder / "a.nav"), "seed = [[-1, 2, -1]]"));
    const Json report = Json::parse(read_file(folder / "r.json"));
    CHECK(report["triangles"] == 2);
    CHECK(report["bytes"] == file_size(folder / "a.nav"));
    CHECK(report["stages"].contains("import"));
    CHECK(report["peak_memory_bytes"] > 1e6);
}

TEST_CASE("Make understands a depfile with odd names") {
    const TempFolder folder;
    write_floor_gltf(folder, "my $art #1/a b", 6);
    folder.write("navbake.toml", "mode = \"fly\"\ncell = 1");
    folder.write("Makefile", "include a.d\na.nav:\n\ttouch $@\n");
    REQUIRE(run_navbake(folder, {"bake", "my $art #1/a b.gltf", "-o", "a.nav", "--depfile", "a.d"}).code == 0);
    const auto is_stale = [&](Arguments more) {
        more.insert(more.begin(), {"make", "--question", "a.nav"});
        return run_program(folder, more).code;
    };
    CHECK(is_stale({}) == 0);
    CHECK(is_stale({"--what-if", "my $art #1/a b.bin"}) == 1);
    CHECK(is_stale({"--what-if", "navbake.toml"}) == 1);
    remove(folder / "navbake.toml");
    CHECK(is_stale({}) == 1);
}

TEST_CASE("init writes a file once, and config says where each value came from") {
    const TempFolder folder;
    folder.write("ships/tug.obj", floor_obj(6));
    folder.write("ships/tug.navbake.toml", "\nclimb = 0.25");
    CHECK(run_navbake(folder, {"init"}).code == 0);
    folder.write("navbake.toml", read_file(folder / "navbake.toml") + "# mine\n");
    CHECK(run_navbake(folder, {"init"}).code == 5);
    CHECK(read_file(folder / "navbake.toml").ends_with("# mine\n"));

    std::string text = run_navbake(folder, {"config", "ships/tug.obj", "--slope", "30"}).out;
    std::erase(text, ' ');
    CHECK(mentions(text, "climb=0.25#ships/tug.navbake.toml:2\n"));
    CHECK(mentions(text, "slope=30#--slope\n"));
    CHECK(mentions(text, "\nheight=2#default\n"));
}

}  // namespace navbake::test
