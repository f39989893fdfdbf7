// Input past a limit is refused with its figure, and input that is merely large gives the right answer.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "geometry/triangle.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

std::string sheet(double x0, double x1, double z0, double z1) {
    return fmt::format("v {0} 0 {2}\nv {0} 0 {3}\nv {1} 0 {3}\nv {1} 0 {2}\nf -4 -3 -2 -1\n", x0, x1, z0, z1);
}

/// Each of the assemblies 0.toml, 1.toml and so on places the next one twice, and the last one a mesh.
void write_doubling_assemblies(const TempFolder& folder, int levels) {
    for (int level = 0; level < levels; ++level) {
        const std::string part = fmt::format("[[part]]\nsource = \"{}\"\n",
                                             level + 1 < levels ? fmt::format("{}.toml", level + 1) : "floor.obj");
        folder.write(fmt::format("{}.toml", level), part + part);
    }
}

double area_of(const TempFolder& folder, const std::string& text) {
    folder.write("level.obj", text);
    REQUIRE(run_navbake(folder, {"bake", "level.obj", "--radius", "0.3", "-o", "level.nav"}).code == 0);
    return nlohmann::json::parse(run_navbake(folder, {"dump", "level.nav", "--json"}).out)["layers"][0]["area"];
}

TEST_CASE("nested assemblies are counted before anything is placed") {
    const TempFolder folder;
    std::string mesh;
    for (int i = 0; i < 100; ++i) mesh += sheet(i, i + 1, 0, 5);
    folder.write("floor.obj", mesh);
    write_doubling_assemblies(folder, 30);

    for (const char* command : {"bake", "merge"}) {
        const Ran ran = run_navbake(folder, {command, "0.toml", "-o", "all.nav"});
        CHECK(ran.code == 4);
        CHECK(mentions(ran.err, "places 1048576 parts"));
    }
    const Ran ran = run_navbake(folder, {"bake", "12.toml", "-o", "all.nav"});
    CHECK(ran.code == 4);
    CHECK(mentions(ran.err, "places 52428800 triangles"));
}

TEST_CASE("a flight radius of too many cells is refused with a cell that would do") {
    const TempFolder folder;
    folder.write("floor.obj", sheet(0, 20, 0, 20));
    const Ran ran =
        run_navbake(folder, {"bake", "floor.obj", "--mode", "fly", "--cell", "1", "--radius", "300", "-o", "a.nav"});
    CHECK(ran.code == 4);
    CHECK(mentions(ran.err, "300 cells, and at most 64 are allowed; raise --cell to 5"));
}

TEST_CASE("a floor beyond the grid is refused for that cause, with the distance that the grid reaches") {
    const TempFolder folder;
    const double x = GENERATE(3e7, 9e8, -9e8);
    folder.write("floor.obj", sheet(x, x + 20, 0, 20));
    const Ran ran = run_navbake(folder, {"bake", "floor.obj", "-o", "a.nav"});
    CHECK(ran.code == 4);
    CHECK(mentions(ran.err, "within 25000 km of the origin"));
}

TEST_CASE("a floor that is repeated many times bakes as one") {
    const TempFolder folder;
    std::string repeated;
    for (int i = 0; i < 200; ++i) repeated += sheet(0, 10 - i % 7, i % 5, 10);
    CHECK(area_of(folder, repeated) == Approx(area_of(folder, sheet(0, 10, 0, 10))));
}

TEST_CASE("many cutters on one sheet each open their own hole and no more") {
    const TempFolder folder;
    std::string cut = "o floor\n" + sheet(0, 41, 0, 41),
                built = "o floor\n" + sheet(40, 41, 0, 41) + sheet(0, 40, 40, 41);
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        const double x = 4 * (i % 10), z = 4 * row;
        cut += fmt::format("o nav_cut{}\n", i);
        for (const Triangle& triangle : box_triangles({{x + 2, -1, z + 2}, {x + 4, 1, z + 4}})) {
            for (const Vec3& p : triangle) cut += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            cut += "f -3 -2 -1\n";
        }
        built += sheet(x, x + 2, z, z + 4) + sheet(x + 2, x + 4, z, z + 2);
    }
    CHECK(area_of(folder, cut) == Approx(area_of(folder, built)).epsilon(0.002));
}

}  // namespace
}  // namespace navbake::test
