#include "voxel/tile.hpp"

#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "kit/voxels.hpp"

namespace navbake::test {
namespace {

using voxel::Tile;

/// Straddles borders between children at every level of the tree.
constexpr IntBox kWindow{Int3::all(48), Int3::all(80)};

/// The voxels of the window, one flag each.
class Dense {
public:
    void fill(const IntBox& box) {
        for_each_voxel(box, [&](Int3 p) { set_[index(p)] = 1; });
    }
    [[nodiscard]] int count(const IntBox& box) const {
        int sum = 0;
        for_each_voxel(box, [&](Int3 p) { sum += set_[index(p)]; });
        return sum;
    }

private:
    static int index(Int3 p) { return (p.x & 31) | (p.y & 31) << 5 | (p.z & 31) << 10; }

    std::vector<char> set_ = std::vector<char>(1 << 15);
};

IntBox any_box(Random& random, double longest) {
    const Int3 lo = floor_to_int(random.within(to_box(kWindow)));
    return intersection({lo, lo + floor_to_int(random.within({Vec3::all(1), Vec3::all(longest + 1)}))}, kWindow);
}

TEST_CASE("a tile agrees with a dense grid") {
    Random random(GENERATE(1U, 2U, 3U));
    Tile tile;
    Dense dense;
    CHECK(tile.empty());
    for (int i = 0; i < 25; ++i) {
        const IntBox box = any_box(random, i % 5 == 0 ? 20 : 5);
        tile.fill(box);
        dense.fill(box);

        const Int3 corner = any_box(random, 1).lo / 4 * 4;
        const voxel::Brick bits = i % 4 == 0 ? voxel::kFullBrick : voxel::Brick{0x8421'0000'1248} << i;
        tile.add_brick(corner, bits);
        voxel::for_each_bit(bits, [&](int bit) { dense.fill(voxel_at(corner + voxel::position_of_bit(bit))); });
    }
    CHECK_FALSE(tile.empty());

    int wrong = 0, hits = 0;
    for (int i = 0; i < 1000; ++i) {
        const IntBox box = any_box(random, 8);
        hits += int{tile.any(box)};
        wrong += int{tile.any(box) != (dense.count(box) > 0)};
    }
    for_each_voxel(kWindow, [&](Int3 p) {
        const Int3 corner = p / 4 * 4;
        wrong += int{int(tile.brick(corner) >> voxel::bit_at(p - corner) & 1) != dense.count(voxel_at(p))};
    });
    CHECK(wrong == 0);
    CHECK(hits > 100);
    CHECK(hits < 900);

    for (const int size : {1, 2, 4, 8, 16}) {
        std::vector<IntBox> found, expected;
        tile.for_each_clear_cube(size, kWindow, [&](const IntBox& cube) { found.push_back(cube); });
        for_each_voxel({kWindow.lo / size, kWindow.hi / size}, [&](Int3 p) {
            const IntBox cube{p * size, (p + Int3::all(1)) * size};
            if (dense.count(cube) == 0) expected.push_back(cube);
        });
        std::ranges::sort(found, {}, &IntBox::lo);
        std::ranges::sort(expected, {}, &IntBox::lo);
        const bool same = found == expected;
        CHECK(same);
    }
}

TEST_CASE("a tile finds the one voxel that a large fill left out") {
    Tile tile;
    tile.fill({{0, 0, 0}, {255, 256, 256}});
    tile.fill({{255, 0, 0}, {256, 255, 256}});
    tile.fill({{255, 255, 1}, {256, 256, 256}});
    std::vector<IntBox> clear;
    tile.for_each_clear_cube(1, {{}, Int3::all(Tile::kSize)}, [&](const IntBox& cube) { clear.push_back(cube); });
    CHECK(clear == std::vector{voxel_at({255, 255, 0})});
}

TEST_CASE("cubes that a visit fills are not visited") {
    Tile tile;
    int visits = 0;
    tile.for_each_clear_cube(8, kWindow, [&](const IntBox&) {
        ++visits;
        tile.fill(kWindow);
    });
    CHECK(visits == 1);
}

}  // namespace
}  // namespace navbake::test
