#include "voxel/rasterize.hpp"

#include "kit/catch.hpp"
#include "kit/distances.hpp"
#include "kit/random.hpp"
#include "kit/voxels.hpp"
#include "voxel/occupancy.hpp"

namespace navbake::test {
namespace {

constexpr IntBox kLimit{{}, Int3::all(14)};

double distance_between(const Box& box, const Triangle& triangle) {
    if (box.contains(triangle[0])) return 0;
    double nearest = 1e100;
    for (const Triangle& side : box_triangles(box)) nearest = std::min(nearest, triangle_distance(side, triangle));
    return nearest;
}

TEST_CASE("rasterizing sets every voxel within the radius, and none whose centre is much further") {
    const double radius = GENERATE(0.0, 0.6, 3.2);
    Random random(1);
    const auto any_point = [&] { return random.within(to_box(kLimit).grown(2)); };
    std::vector<Triangle> triangles{{Vec3{2, 2, 2}, Vec3{11, 8, 5}, Vec3{6.5, 5, 3.5}},
                                    {Vec3{7, 7, 7}, Vec3{7, 7, 7}, Vec3{7, 7, 7}},
                                    {Vec3{1, 6, 1}, Vec3{12, 6, 1}, Vec3{1, 6, 12}}};
    for (int i = 0; i < 4; ++i) triangles.push_back({any_point(), any_point(), any_point()});

    for (const Triangle& triangle : triangles) {
        const voxel::Obstacle obstacle(triangle, radius);
        voxel::Tile tile;
        obstacle.rasterize(kLimit, tile);
        int missed = 0, needless = 0;
        for_each_voxel(kLimit, [&](Int3 p) {
            const Box cube = to_box(voxel_at(p));
            const double to_centre = distance(cube.centre(), closest_on_triangle(triangle, cube.centre()));
            const bool set = tile.any(voxel_at(p));
            if (to_centre > radius + 0.87) {
                needless += int{set};
            } else if (!set || !obstacle.may_reach(voxel_at(p))) {
                missed += int{distance_between(cube, triangle) <= radius};
            }
        });
        CHECK_FALSE(tile.empty());
        CHECK(missed == 0);
        CHECK(needless == 0);
        CHECK_FALSE(tile.any({{kLimit.hi.x, 0, 0}, Int3::all(voxel::Tile::kSize)}));
    }
}

TEST_CASE("beside a face the voxels are exactly those within the radius") {
    const Triangle slope{Vec3{-300, -140, 0.3}, Vec3{300, 160, -300}, Vec3{0, 10, 300}};
    voxel::Tile tile;
    voxel::Obstacle(slope, 1.4).rasterize(kLimit, tile);
    const Vec3 normal = normalized(area_normal(slope));
    int wrong = 0;
    for_each_voxel(kLimit, [&](Int3 p) {
        const double gap =
            std::abs(dot(to_vec(p) + Vec3::all(0.5) - slope[0], normal)) - dot(abs(normal), Vec3::all(0.5));
        wrong += int{tile.any(voxel_at(p)) != (gap <= 1.4)};
    });
    CHECK_FALSE(tile.empty());
    CHECK(wrong == 0);
}

TEST_CASE("a triangle's radius reaches into the next tile") {
    const voxel::Grid grid{{1000, 0, 0}, 0.5, {600, 8, 8}};
    const std::vector<Triangle> wall{Triangle{Vec3{1127.8, -50, -50}, Vec3{1127.8, 50, -50}, Vec3{1127.8, 0, 50}}};
    const voxel::Occupancy occupancy(grid, wall, {}, 1);
    REQUIRE(grid.tile_count() == 3);
    CHECK_FALSE(occupancy.tile(0).any({{0, 0, 0}, {253, 8, 8}}));
    CHECK(occupancy.tile(0).any(voxel_at({253, 3, 3})));
    CHECK(occupancy.tile(1).any(voxel_at({1, 3, 3})));
    CHECK_FALSE(occupancy.tile(1).any({{2, 0, 0}, {256, 8, 8}}));
    CHECK(occupancy.tile(2).empty());
}

TEST_CASE("a solid box blocks the voxels nearer than the radius, and not those that it only touches") {
    const double radius = GENERATE(0.0, 1.0, 2.3);
    const std::array solid{Box{{5, 5, 5}, {7, 6, 8}}};
    const voxel::Tile tile = voxel::Occupancy({{}, 1, kLimit.hi}, {}, solid, radius).tile(0);
    int wrong = 0;
    for_each_voxel(kLimit, [&](Int3 p) {
        const Box common = intersection(to_box(voxel_at(p)), solid[0]);
        const bool blocked = common.has_volume() || length(max(-common.size(), Vec3{})) < radius;
        wrong += int{tile.any(voxel_at(p)) != blocked};
    });
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace navbake::test
