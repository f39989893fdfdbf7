#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

Ran cross_yard(const TempFolder& folder, const Arguments& flags) {
    Arguments arguments{"path", "yard.nav", "--from", "2,0,10", "--to", "18,0,10"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run_navbake(folder, arguments);
}

double length_in(const Ran& ran) {
    REQUIRE(ran.code == 0);
    constexpr std::string_view kKey = "\"length\":";
    return std::stod(ran.out.substr(ran.out.find(kKey) + kKey.size()));
}

}  // namespace

TEST_CASE("path goes round obstacles, keeps a wider radius, and settles for a partial path") {
    const TempFolder folder;
    folder.write("yard.obj", floor_obj(20));
    REQUIRE(run_navbake(folder, {"bake", "yard.obj", "--mode", "walk,graph", "-o", "yard.nav"}).code == 0);
    CHECK(length_in(cross_yard(folder, {})) == Approx(16));
    CHECK(length_in(cross_yard(folder, {"--layer", "graph"})) == Approx(16));

    // This wall leaves a gap of 2.4 m at one side of the yard.
    const std::string wall = "--obstacle=9,0,2.4,11,2,21";
    const double taut = length_in(cross_yard(folder, {wall}));
    CHECK(taut == Approx(23.6).margin(0.4));
    CHECK(length_in(cross_yard(folder, {wall, "--exact"})) == Approx(taut));
    CHECK(length_in(cross_yard(folder, {wall, "--smooth"})) > taut);
    CHECK(length_in(cross_yard(folder, {wall, "--radius", "1"})) > taut + 0.5);
    CHECK(length_in(cross_yard(folder, {wall, "--layer", "graph"})) > taut);

    const Ran too_wide = cross_yard(folder, {wall, "--radius", "1.3"});
    CHECK(too_wide.code == 1);
    CHECK(mentions(too_wide.out, "no_path"));
    CHECK(mentions(cross_yard(folder, {wall, "--radius", "1.3", "--partial"}).out, "partial"));
    CHECK(mentions(cross_yard(folder, {"--close", "default"}).out, "no_path"));
    CHECK(cross_yard(folder, {"--close", "lava"}).code == 2);
    CHECK(cross_yard(folder, {"--layer", "graph", "--radius", "1"}).code == 2);
}

TEST_CASE("a graph that is baked as a part keeps its surface, for the merge") {
    const TempFolder folder;
    folder.write("yard.obj", floor_obj(20));
    REQUIRE(run_navbake(folder, {"bake", "yard.obj", "--mode", "graph", "-o", "yard.nav"}).code == 0);
    CHECK(cross_yard(folder, {"--layer", "walk"}).code == 2);
    REQUIRE(run_navbake(folder, {"bake", "yard.obj", "--mode", "graph", "--part", "-o", "yard.nav"}).code == 0);
    CHECK(length_in(cross_yard(folder, {"--layer", "walk"})) == Approx(16));
}

}  // namespace navbake::test
