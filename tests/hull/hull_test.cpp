#include "hull/hull.hpp"

#include <random>

#include "geometry/triangle_tree.hpp"
#include "hull/boolean.hpp"
#include "kit/catch.hpp"
#include "voxel/solids.hpp"

namespace navbake::hull {
namespace {

void add_object(scene::Scene& scene, const std::vector<Triangle>& triangles, scene::AreaId area = 0) {
    scene.objects.push_back({"object", std::uint32_t(scene.triangles.size()), std::uint32_t(triangles.size())});
    scene.triangles.insert(scene.triangles.end(), triangles.begin(), triangles.end());
    scene.triangle_areas.resize(scene.triangles.size(), area);
}

std::vector<Triangle> cube_at(Vec3 corner) { return box_triangles({corner, corner + Vec3::all(1)}); }

std::vector<Triangle> hull_of(const scene::Scene& scene) {
    Warnings warnings;
    std::vector<Triangle> hull = collision_hull(scene, warnings);
    CHECK(warnings.empty());
    CHECK(voxel::is_closed(hull));
    return hull;
}

TEST_CASE("cubes that touch at a face, an edge or a corner make one sound hull") {
    const Vec3 offset = GENERATE(Vec3{1, 0, 0}, Vec3{1, 1, 0}, Vec3{1, 1, 1});
    scene::Scene scene;
    add_object(scene, cube_at({}));
    add_object(scene, cube_at(offset));
    const std::vector<Triangle> hull = hull_of(scene);
    CHECK(is_sound_solid(weld(hull)));
    CHECK(signed_volume(hull) == Approx(2).epsilon(0.005));
}

TEST_CASE("many cubes on a grid make the same watertight hull every time") {
    std::mt19937 random(1);
    scene::Scene scene;
    for (int i = 0; i < 64; ++i) {
        if (random() % 2 == 0) add_object(scene, cube_at(to_vec({i % 4, i / 4 % 4, i / 16})));
    }
    const std::vector<Triangle> hull = hull_of(scene);
    CHECK(signed_volume(hull) == Approx(scene.objects.size()).epsilon(0.005));
    CHECK(hull == hull_of(scene));
}

TEST_CASE("open art is wrapped") {
    std::vector<Triangle> open_box = box_triangles({{}, {4, 4, 4}});
    open_box.resize(10);
    scene::Scene scene;
    add_object(scene, open_box);
    const std::vector<Triangle> hull = hull_of(scene);
    CHECK(voxel::inside_shell(hull, std::array{Vec3{0, 2, 2}, Vec3{-1, 2, 2}}) == std::vector{true, false});
}

TEST_CASE("a cutter opens a lined passage, even when it ends flush with the wall") {
    const double overhang = GENERATE(0.0, 1.0);
    scene::Scene scene;
    add_object(scene, box_triangles({{-5, 0, 0}, {5, 5, 1}}), 3);
    scene.cutters.push_back({"door", box_triangles({{-1, 1, -overhang}, {1, 3, 1 + overhang}})});
    CHECK(signed_volume(hull_of(scene)) == Approx(46).epsilon(0.005));

    apply_cutters(scene);
    CHECK(voxel::is_closed(scene.triangles));
    CHECK(signed_volume(scene.triangles) == Approx(46).epsilon(0.001));
    CHECK(TriangleTree(scene.triangles).is_clear({0, 2, -3}, {0, 2, 3}, 0.99));
    CHECK(std::count(scene.triangle_areas.begin(), scene.triangle_areas.end(), 3) >= 24);
}

TEST_CASE("a cutter opens a single sheet, and keeps the floor that it stands on") {
    scene::Scene scene;
    add_object(scene, {{Vec3{-5, 0, 0}, {5, 0, 0}, {5, 5, 0}}, {Vec3{-5, 0, 0}, {5, 5, 0}, {-5, 5, 0}}});
    add_object(scene, {{Vec3{-9, 0, -9}, {-9, 0, 27}, {27, 0, -9}}});
    scene.cutters.push_back({"door", box_triangles({{-1, 0, -1}, {1, 3, 1}})});
    apply_cutters(scene);
    double wall = 0;
    for (std::uint32_t i = 0; i < scene.objects[0].count; ++i) wall += area(scene.triangles[i]);
    CHECK(wall == Approx(44));
    CHECK(scene.objects[1].count == 1);
}

}  // namespace
}  // namespace navbake::hull
