#include <numbers>
#include <random>

#include "geometry/distance.hpp"
#include "geometry/normal_codec.hpp"
#include "geometry/polygon.hpp"
#include "geometry/transform.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/catch.hpp"

namespace navbake {
namespace {

Vec3 any_point(std::mt19937& random) {
    std::uniform_real_distribution<> coordinate(-1, 1);
    return {coordinate(random), coordinate(random), coordinate(random)};
}

TEST_CASE("the distance from a segment to a triangle is the least between their points") {
    constexpr int kSteps = 16;
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        Triangle t{any_point(random), any_point(random), any_point(random)};
        if (round % 10 == 0) t[2] = lerp(t[0], t[1], 0.3);
        const Vec3 a = any_point(random), b = round % 7 == 0 ? a : any_point(random);
        double sampled = 1e9;
        for (int i = 0; i <= kSteps; ++i) {
            for (int j = 0; i + j <= kSteps; ++j) {
                const Vec3 p = t[0] + ((t[1] - t[0]) * i + (t[2] - t[0]) * j) / kSteps;
                sampled = std::min(sampled, distance(p, closest_on_segment(a, b, p)));
            }
        }
        const double exact = segment_distance(a, b, t);
        REQUIRE(exact <= sampled + 1e-12);
        REQUIRE(exact >= sampled - 2.0 / kSteps);
    }
    CHECK(segment_distance({0, 0, 0}, {2, 0, 0}, {1, 3, -1}, {1, 3, 1}) == 3);
    CHECK(segment_distance({0, 0, 0}, {2, 0, 0}, {5, 4, 0}, {9, 4, 0}) == 5);
}

TEST_CASE("a segment through a shared edge crosses one of its triangles") {
    std::mt19937 random(4);
    for (int round = 0; round < 1000; ++round) {
        const Vec3 a = any_point(random) + Vec3{-3, 0, 0}, b = any_point(random) + Vec3{3, 0, 0}, p = lerp(a, b, 0.37),
                   up{0, 1, 0};
        REQUIRE((crossing(p - up, p + up, {a, b, {0, 0.3, 9}}) || crossing(p - up, p + up, {b, a, {0, 0.1, -9}})));
    }
}

TEST_CASE("a triangle tree agrees with testing every triangle") {
    std::mt19937 random(2);
    std::vector<Triangle> triangles(200);
    for (Triangle& t : triangles) {
        const Vec3 at = any_point(random) * 8;
        t = {at + any_point(random), at + any_point(random), at + any_point(random)};
    }
    const TriangleTree tree(triangles);
    for (int round = 0; round < 100; ++round) {
        const Vec3 a = any_point(random) * 8, b = a + any_point(random) * 4;
        const auto is_near = [&](const Triangle& t) { return segment_distance(a, b, t) <= 0.4; };
        REQUIRE(tree.is_clear(a, b, 0.4) == std::none_of(triangles.begin(), triangles.end(), is_near));
    }
}

TEST_CASE("packed normals keep the axes exactly and the rest to 0.65 degrees") {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        CHECK(unpack_normal(pack_normal(axis)) == axis);
        CHECK(unpack_normal(pack_normal(-axis)) == -axis);
    }
    CHECK(pack_normal({0, 1, 0}) == 0);
    std::mt19937 random(3);
    for (int round = 0; round < 5000; ++round) {
        const Vec3 normal = normalized(any_point(random));
        REQUIRE(dot(normal, unpack_normal(pack_normal(normal))) > std::cos(0.65 * std::numbers::pi / 180));
    }
}

TEST_CASE("rotations are right-handed, about X and then Y and then Z") {
    CHECK(Transform::rotation({0, 90, 0})(Vec3{1, 0, 0}) == Vec3{0, 0, -1});
    CHECK(Transform::rotation({90, 90, 0})(Vec3{0, 1, 0}) == Vec3{1, 0, 0});
    CHECK(distance(Transform::quaternion({0, 1, 0}, 1)(Vec3{1, 0, 0}), {0, 0, -1}) < 1e-15);
    const Transform map =
        Transform::translation({4, 5, 6}) * Transform::rotation({10, 20, 30}) * Transform::scaling({1, 2, -3});
    CHECK(distance(map.inverse()(map(Vec3{7, 8, 9})), {7, 8, 9}) < 1e-12);
}

TEST_CASE("a cut box has the volume that its planes leave") {
    const Box box{{1, 1, 1}, {3, 3, 3}};
    CHECK(cut_box_volume(box, std::array{Plane{{1, 1, 0}, 4}}) == Approx(4));
    CHECK(cut_box_volume(box, std::array{Plane{{1, 1, 1}, 5}}) == Approx(8.0 / 6));
    CHECK(signed_volume(box_triangles(box)) == Approx(8));
}

}  // namespace
}  // namespace navbake
