#include "fly/boxes.hpp"

#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "kit/voxels.hpp"
#include "spaces.hpp"

namespace navbake::test {
namespace {

TEST_CASE("boxes cover each free voxel once and no other, across tiles") {
    const voxel::Grid grid{{-256, -7, -6}, 1, {270, 14, 13}};
    const Mesh mesh = ball(5) + moved(ball(3), {-100, 4, 0});
    const voxel::Occupancy occupancy(grid, mesh, {}, 0.6);
    const auto index = [&](Int3 p) { return (p.z * grid.size.y + p.y) * grid.size.x + p.x; };

    std::vector<int> covers(index(grid.size - Int3::all(1)) + 1);
    for (const IntBox& box : fly::free_boxes(occupancy)) {
        REQUIRE(IntBox{{}, grid.size}.contains(box));
        for_each_voxel(box, [&](Int3 p) { ++covers[index(p)]; });
    }
    for (std::size_t i = 0; i < grid.tile_count(); ++i) {
        const voxel::Tile tile = occupancy.tile(i);
        const IntBox place = grid.tile_box(i);
        CHECK_FALSE(tile.empty());
        for_each_voxel(place, [&](Int3 p) { covers[index(p)] += int{tile.any(voxel_at(p - place.lo))}; });
    }
    CHECK(std::ranges::count(covers, 1) == std::ssize(covers));
}

TEST_CASE("empty space is one box, however many tiles it spans") {
    const voxel::Grid grid{{}, 1, {3000, 700, 2000}};
    CHECK(free_space(grid, {}, 1).boxes == std::vector{IntBox{{}, grid.size}});
}

TEST_CASE("boxes are linked exactly where they share a face, even among boxes that overlap") {
    Random random(1);
    std::vector<IntBox> boxes;
    for (int i = 0; i < 300; ++i) {
        const Int3 lo = floor_to_int(random.within(Box{{}, {}}.grown(8)));
        boxes.push_back({lo, lo + floor_to_int(random.within({Vec3::all(1), Vec3::all(6)}))});
    }
    Lists<std::uint32_t> expected;
    for (const IntBox& box : boxes) {
        for (std::uint32_t other = 0; other < boxes.size(); ++other) {
            if (share_face(box, boxes[other])) expected.items.push_back(other);
        }
        expected.close();
    }
    const Lists<std::uint32_t> links = fly::link_boxes(boxes);
    REQUIRE(expected.items.size() > 500);
    CHECK(links.starts == expected.starts);
    CHECK(links.items == expected.items);
    CHECK(fly::link_boxes({}).size() == 0);
}

}  // namespace
}  // namespace navbake::test
