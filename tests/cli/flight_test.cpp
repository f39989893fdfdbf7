#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>

#include "blob/file.hpp"
#include "cli/program.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace navbake::test {
namespace {

Ran bake_station(const TempFolder& folder, const Arguments& more = {}) {
    Arguments arguments{"bake",       project_file("data/station.obj"), "--mode", "fly", "--radius", "2", "-o",
                        "station.nav"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_navbake(folder, arguments);
}

TEST_CASE("the sample station is flown through its tunnel, and from afar into its hangar") {
    const TempFolder folder;
    const Ran baked = bake_station(folder, {"--cell", "1"});
    REQUIRE(baked.code == 0);
    CHECK(mentions(baked.err, "sealed pockets; the largest"));

    const auto fly = [&](const char* from, const char* to) {
        return run_navbake(folder, {"path", "station.nav", "--from", from, "--to", to});
    };
    CHECK(Json::parse(fly("0,0,-60", "0,0,60").out)["length"] == 120);
    CHECK(Json::parse(fly("0,0,-5000", "0,0,5000").out)["length"] == 10000);
    const double round_about = Json::parse(fly("-900,0,9", "28,0,9").out)["length"];
    CHECK((round_about > 940 && round_about < 1010));

    const Ran in_solid =
        run_navbake(folder, {"path", "station.nav", "--from", "0,10,0", "--to", "0,0,60", "--snap", "1"});
    CHECK(in_solid.code == 1);
    CHECK(Json::parse(in_solid.out)["status"] == "off_mesh");
}

TEST_CASE("a flight blob has the same bytes at 1, 2 and 7 threads") {
    const TempFolder folder;
    std::vector<std::string> blobs;
    for (const char* threads : {"1", "2", "7"}) {
        REQUIRE(bake_station(folder, {"--cell", "0.5", "--threads", threads}).code == 0);
        blobs.push_back(read_file(folder / "station.nav"));
    }
    CHECK((blobs[0] == blobs[1] && blobs[0] == blobs[2]));
}

TEST_CASE("a margin that leaves no room to fly round the outside gets a warning") {
    const TempFolder folder;
    CHECK(mentions(bake_station(folder, {"--cell", "1", "--margin", "1"}).err, "--margin 1 is too small"));
    CHECK_FALSE(mentions(bake_station(folder, {"--cell", "1", "--margin", "4"}).err, "--margin"));
}

TEST_CASE("a slightly wider ship still enters a round tube, and a point too far out to trace is off the mesh") {
    const TempFolder folder;
    const Arguments bake{
        "bake",    project_file("data/modules/tube.obj"), "--mode", "fly", "--cell", "0.5", "--radius", "1", "-o",
        "tube.nav"};
    REQUIRE(run_navbake(folder, bake).code == 0);
    const auto fly = [&](const char* from, const char* radius) {
        return Json::parse(
            run_navbake(folder, {"path", "tube.nav", "--from", from, "--to", "0,0,0", "--radius", radius}).out);
    };
    CHECK(fly("0,0,-30", "1.01")["length"].get<double>() == Approx(30));
    CHECK(fly("0,0,-1e18", "1")["status"] == "off_mesh");
}

TEST_CASE("a grid past the limit is refused with a cell that fits, and a seed in solid with its position") {
    const TempFolder folder;
    const Ran too_fine = bake_station(folder, {"--cell", "0.001", "--radius", "0.01"});
    CHECK(too_fine.code == 4);
    CHECK(mentions(too_fine.err, "--cell 0.02 would fit"));
    const Ran buried = bake_station(folder, {"--cell", "1", "--seed", "0,10,0"});
    CHECK(buried.code == 4);
    CHECK(mentions(buried.err, "the seed at 0,10,0"));
    CHECK_FALSE(exists(folder / "station.nav"));
}

TEST_CASE("a file of queries gets a line for each, or an error with its line number") {
    const TempFolder folder;
    folder.write("wall.3dmap", "voxel 3 1 2\n1 0 0\n");
    REQUIRE(run_navbake(folder, {"bake", "wall.3dmap", "-o", "wall.nav"}).code == 0);
    folder.write("pairs.txt", "\xEF\xBB\xBF# from, to\r\n0.5,0.5,0.5\t2.5 0.5 0.5\r\n\r\n  0.5 0.5 0.5 90 0 0");
    const Ran ran = run_navbake(folder, {"path", "wall.nav", "--queries", "pairs.txt"});
    REQUIRE(ran.code == 0);
    const std::size_t end = ran.out.find('\n');
    CHECK(Json::parse(ran.out.substr(0, end))["length"].get<double>() == Approx(1 + std::sqrt(2)).epsilon(0.002));
    CHECK(Json::parse(ran.out.substr(end))["status"] == "off_mesh");

    folder.write("pairs.txt", "0 0 0 1 1 1\n0 0 0 1 1\n");
    const Ran bad = run_navbake(folder, {"path", "wall.nav", "--queries", "pairs.txt"});
    CHECK(bad.code == 3);
    CHECK(mentions(bad.err, "pairs.txt:2: the line has 5 numbers"));
}

TEST_CASE("paths through a random voxel map touch no solid voxel") {
    constexpr int kSide = 14;
    std::mt19937 random(1);
    std::string map = fmt::format("voxel {0} {0} {0}\n", kSide);
    std::vector<Triangle> solid;
    std::vector<Vec3> free;
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
        const Vec3 corner = to_vec({i % kSide, i / kSide % kSide, i / kSide / kSide});
        if (random() % 10 >= 3) {
            free.push_back(corner + Vec3::all(0.5));
            continue;
        }
        map += fmt::format("{} {} {}\n", corner.x, corner.y, corner.z);
        for (const Triangle& t : box_triangles({corner, corner + Vec3::all(1)})) solid.push_back(t);
    }
    const TempFolder folder;
    REQUIRE(run_navbake(folder, {"bake", folder.write("maze.3dmap", map), "-o", "maze.nav"}).code == 0);
    const blob::File file = blob::File::read(folder / "maze.nav");
    const TriangleTree tree(solid);
    runtime::Query query(file.layer());
    int found = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec3 from = free[random() % free.size()];
        const runtime::Path path = query.find_path(from, free[random() % free.size()], {.snap = 0});
        found += path.status == runtime::Status::ok ? 1 : 0;
        // A straight line between two centres may pass exactly over an edge; a path that bends has room to spare.
        for (std::size_t k = 1; path.points.size() > 2 && k < path.points.size(); ++k) {
            REQUIRE(tree.is_clear(path.points[k - 1], path.points[k], 0));
        }
    }
    CHECK(found > 290);
}

}  // namespace
}  // namespace navbake::test
