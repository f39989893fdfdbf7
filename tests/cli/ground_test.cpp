#include "cli/program.hpp"
#include "kit/catch.hpp"
#include "kit/skip.hpp"
#include "support/files.hpp"
#include "walk/simd/targets.hpp"

namespace navbake::test {
namespace {

void check_with_and_without_avx2(const std::string& level) {
    if (walk::simd_target != walk::SimdTarget::avx2) skip("AVX2 is not in use, so both bakes would take one path");
    const TempFolder folder;
    Arguments portable = navbake_with({"bake", level, "-o", "portable.nav"});
    portable.insert(portable.begin(), {"env", "NAVBAKE_PORTABLE=1"});
    REQUIRE(run_program(folder, portable).code == 0);
    REQUIRE(run_navbake(folder, {"bake", level, "-o", "usual.nav"}).code == 0);
    CHECK((read_file(folder / "portable.nav") == read_file(folder / "usual.nav")));
}

}  // namespace

TEST_CASE("a sample level has the same bytes with and without AVX2") {
    for (const char* name : {"data/level.obj", "data/station.obj"}) check_with_and_without_avx2(project_file(name));
}

TEST_CASE("a level of the corpus has the same bytes with and without AVX2") {
    for (const char* name : {"ground/undulating.obj", "ground/truck_town.obj", "ground/pandora.obj"})
        check_with_and_without_avx2(corpus_file(name));
}

}  // namespace navbake::test
