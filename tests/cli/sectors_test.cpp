#include "cli/yard.hpp"

namespace navbake::test {
namespace {

std::string names_in(const TempFolder& folder) {
    std::string names;
    for (const auto& [name, bytes] : files_below(folder / "out")) names += name + ' ';
    return names;
}

struct CutYard : TempFolder {
    CutYard() { write("yard.obj", yard_obj()); }
};

}  // namespace

TEST_CASE("bake --sector writes a blob for each square, which every command reads") {
    const CutYard folder;
    must_run(folder, {"bake", "yard.obj", "--mode", "walk,graph,fly", "--cell", "0.4", "--sector", "12", "-o", "out"});
    CHECK(files_below(folder / "out").size() == 9);
    // The second has flight cells alone.
    for (const char* sector : {"out/sector_1_0.nav", "out/sector_-1_-1.nav"}) {
        must_run(folder, {"verify", sector, "--against", "yard.obj"});
        must_run(folder, {"view", sector, "-o", "page.html"});
        CHECK(mentions(must_run(folder, {"dump", sector, "--full"}).out, "of 12 m"));
    }
    const Json dump = Json::parse(must_run(folder, {"dump", "out/sector_1_0.nav", "--json"}).out);
    CHECK(dump["sector"]["square"] == Json::array({1, 0}));
    CHECK(std::abs(path_length(folder, "out/sector_1_0.nav", "13,0,2", "17,0,5") - 5) < 0.01);
    CHECK(path_length(folder, "out/sector_1_0.nav", "13,0,2", "5,0,5") == -1);
}

TEST_CASE("sectors are named along the input's axes") {
    const TempFolder folder;
    folder.write("strip.obj", "v 11 -5 0\nv 29 -5 0\nv 29 -1 0\nv 11 -1 0\nf 1 2 3 4\n");
    folder.write("navbake.toml", "root = true\nup = 'z'\nsector = 10\n");
    must_run(folder, {"bake", "strip.obj", "-o", "out"});
    CHECK(names_in(folder) == "sector_1_-1.nav sector_2_-1.nav ");
}

TEST_CASE("a second bake removes the sectors that are gone, and nothing else") {
    const CutYard folder;
    must_run(folder, {"bake", "yard.obj", "--sector", "8", "-o", "out", "--threads", "1"});
    const auto first = files_below(folder / "out");
    must_run(folder, {"bake", "yard.obj", "--sector", "8", "-o", "out", "--threads", "3"});
    CHECK((files_below(folder / "out") == first));

    folder.write("out/kept.nav", first.at("sector_2_2.nav"));
    folder.write("out/sector_notes.nav", "mine");
    must_run(folder, {"bake", "yard.obj", "--sector", "32", "-o", "out"});
    CHECK(names_in(folder) == "kept.nav sector_0_0.nav sector_notes.nav ");
}

TEST_CASE("a bake of sectors that fails leaves the folder as it was") {
    const CutYard folder;
    must_run(folder, {"bake", "yard.obj", "--sector", "12", "-o", "out"});
    create_directory(folder / "out/sector_2_2.nav");
    const auto before = files_below(folder / "out");
    CHECK(run_navbake(folder, {"bake", "yard.obj", "--sector", "8", "-o", "out"}).code == 5);
    CHECK(run_navbake(folder, {"bake", "yard.obj", "--sector", "8", "--radius", "15", "-o", "out"}).code == 4);
    CHECK((files_below(folder / "out") == before));
}

TEST_CASE("bake --sector refuses what it cannot do") {
    const CutYard folder;
    for (const char* size : {"0", "-4", "nan", "0.5", "1e30", "wide"})
        CHECK(run_navbake(folder, {"bake", "yard.obj", "--sector", size, "-o", "out"}).code == 2);
    folder.write("plain.obj", floor_obj(100'000));
    const Ran too_many = run_navbake(folder, {"bake", "plain.obj", "--sector", "2", "-o", "out"});
    CHECK(too_many.code == 4);
    CHECK(mentions(too_many.err, "--sector 2 would make"));
    CHECK(run_navbake(folder, {"bake", "yard.obj", "--sector", "8", "-o", "plain.obj"}).code == 5);
    CHECK(run_navbake(folder, {"batch", ".", "--sector", "8", "-o", "out"}).code == 2);
    CHECK_FALSE(exists(folder / "out"));
}

}  // namespace navbake::test
