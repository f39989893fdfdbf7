#include "cli/program.hpp"
#include "kit/catch.hpp"
#include "support/files.hpp"

namespace navbake::test {

TEST_CASE("a ground blob has the same bytes with and without AVX2") {
    std::vector<std::string> levels{project_file("data/level.obj"), project_file("data/station.obj")};
    for (const char* name : {"ground/undulating.obj", "ground/truck_town.obj", "ground/pandora.obj"}) {
        levels.push_back(corpus_file(name));
    }
    const TempFolder folder;
    for (const std::string& level : levels) {
        Arguments portable = navbake_with({"bake", level, "-o", "portable.nav"});
        portable.insert(portable.begin(), {"env", "NAVBAKE_PORTABLE=1"});
        REQUIRE(run_program(folder, portable).code == 0);
        REQUIRE(run_navbake(folder, {"bake", level, "-o", "usual.nav"}).code == 0);
        CHECK((read_file(folder / "portable.nav") == read_file(folder / "usual.nav")));
    }
}

}  // namespace navbake::test
