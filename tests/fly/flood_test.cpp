#include "fly/flood.hpp"

#include "kit/catch.hpp"
#include "spaces.hpp"

namespace navbake::test {
namespace {

constexpr voxel::Grid kFloodGrid{Vec3::all(-10), 1, Int3::all(20)};
/// In voxels, on either side of the walls of `crate` at a radius of 0.2.
constexpr double kInside = 8 * 8 * 8, kOutside = 20 * 20 * 20 - 10 * 10 * 10;
constexpr std::array kCentre{Vec3{}};

Mesh crate() { return box_triangles(Box{{}, {}}.grown(4.5)); }

Mesh room() {
    Mesh mesh = crate();
    for (Triangle& triangle : mesh) std::swap(triangle[0], triangle[1]);
    return mesh;
}

fly::Flooded flood(const Mesh& mesh, fly::FloodSettings settings, const Mesh& blocked = {}) {
    settings.radius = 0.2;
    return fly::flood(free_space(kFloodGrid, mesh + blocked, settings.radius), kFloodGrid, mesh, blocked, settings);
}

double kept(const Mesh& mesh, const fly::FloodSettings& settings) {
    return volume_of(flood(mesh, settings).space.boxes);
}

TEST_CASE("without seeds the flood keeps the outside, and reports what it dropped") {
    const fly::Flooded flooded = flood(room(), {});
    CHECK(volume_of(flooded.space.boxes) == kOutside);
    CHECK(count_components(flooded.space.links) == 1);
    CHECK(flooded.keeps_outside);
    CHECK(flooded.dropped.count == 1);
    CHECK(flooded.dropped.largest_volume == kInside);
    CHECK(flooded.dropped.largest_position == Vec3{});
}

TEST_CASE("seeds keep only what they reach") {
    CHECK(kept(room(), {.seeds = kCentre}) == kInside);
    CHECK_FALSE(flood(room(), {.seeds = kCentre}).keeps_outside);
    CHECK(kept(room(), {.seeds = std::array{Vec3{}, Vec3{8, 8, 8}}}) == kInside + kOutside);
}

TEST_CASE("a seed in a blocked voxel moves to its own side of the wall") {
    CHECK(kept(room(), {.seeds = std::array{Vec3{4.2, 0, 0}}}) == kInside);
    CHECK(kept(room(), {.seeds = std::array{Vec3{4.8, 0, 0}}}) == kOutside);
}

TEST_CASE("islands are kept on request, but not inside solids or blocked volumes") {
    CHECK(kept(room(), {.keep_islands = true}) == kInside + kOutside);
    CHECK(kept(crate(), {.keep_islands = true}) == kOutside);
    CHECK(kept(crate(), {.keep_islands = true, .hollow = true}) == kInside + kOutside);
    CHECK(volume_of(flood({}, {.keep_islands = true, .hollow = true}, crate()).space.boxes) == kOutside);
}

TEST_CASE("a seed that is not in free space is refused, with the reason") {
    const auto refusal = [](const Mesh& mesh, Vec3 seed) {
        const Error error = error_of([&] { return flood(mesh, {.seeds = {&seed, 1}}); });
        CHECK(error.code() == Exit::nothing_navigable);
        return std::string(error.what());
    };
    CHECK(mentions(refusal(crate(), {}), "inside a solid"));
    CHECK(mentions(refusal(room(), {4.4, 0, 0}), "too near"));
    CHECK(mentions(refusal(room(), {50, 0, 0}), "outside the baked volume"));
}

TEST_CASE("a grid that lies within a solid has nothing to keep") {
    const Error error = error_of([] { return flood(box_triangles(kFloodGrid.bounds().grown(5)), {}); });
    CHECK(error.code() == Exit::nothing_navigable);
}

}  // namespace
}  // namespace navbake::test
