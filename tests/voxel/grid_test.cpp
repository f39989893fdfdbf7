#include "voxel/grid.hpp"

#include "kit/catch.hpp"

namespace navbake::test {
namespace {

using voxel::Grid;

TEST_CASE("a grid rounds up to whole cells, but not for rounding error") {
    const Grid grid = Grid::covering({{1, 2, 3}, {1.3, 2.31, 3}}, 0.1, 0);
    CHECK(grid.size == Int3{3, 4, 1});
    CHECK(grid.origin == Vec3{1, 2, 3});
}

TEST_CASE("tiles cover a grid, and are cut short at its high sides") {
    const Grid grid{{}, 1, {600, 256, 257}};
    REQUIRE(grid.tile_count() == 6);
    CHECK(grid.tile_box(5) == IntBox{{512, 0, 256}, {600, 256, 257}});
    std::vector<std::uint32_t> tiles;
    grid.for_each_tile({{255, -9, 0}, {512, 900, 256}}, [&](std::uint32_t tile) { tiles.push_back(tile); });
    CHECK(tiles == std::vector<std::uint32_t>{0, 1});
}

TEST_CASE("a grid past a limit is refused, with a cell size that fits") {
    const auto refusal = [](Vec3 size, double surface) {
        const Error error = error_of([&] { return Grid::covering({{}, size}, 1, surface); });
        CHECK(error.code() == Exit::limit_passed);
        return std::string(error.what());
    };
    CHECK(mentions(refusal({70'000, 1, 1}, 0), "--cell 2 would fit"));
    CHECK(mentions(refusal(Vec3::all(30'000), 0), "--cell 4 would fit"));
    CHECK(mentions(refusal(Vec3::all(100), 2e10), "--cell 5 would fit"));
}

TEST_CASE("nice lengths are the decimals that a user would type") {
    CHECK(voxel::round_up_nicely(0.031) == 0.04);
    CHECK(voxel::round_up_nicely(0.25) == 0.25);
    CHECK(voxel::round_up_nicely(51) == 100);
}

}  // namespace
}  // namespace navbake::test
