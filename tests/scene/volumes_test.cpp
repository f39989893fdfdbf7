#include <fmt/core.h>

#include "kit/catch.hpp"
#include "samples.hpp"
#include "scene/solids.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

const std::string& floor_slab() {
    static const std::string obj = obj_box("floor", {-9, -1, -9}, {9, 0, 9});
    return obj;
}

std::vector<Triangle> sheet(const Transform& pose = {}) {
    return {pose(Triangle{{{0, 0, 0}, {1, 0, 0}, {1, 2, 0}}}), pose(Triangle{{{0, 0, 0}, {1, 2, 0}, {0, 2, 0}}})};
}

/// A cube, and volumes whose extras give them the types `door_FIRST` and up.
scene::Scene typed_doors(int first, int count) {
    std::string nodes = R"("nodes":[{"mesh":0})";
    for (int i = first; i < first + count; ++i)
        nodes += fmt::format(R"(,{{"mesh":0,"name":"Cube","extras":{{"nav_area":"door_{}"}}}})", i);
    return import_bytes("a.glb", GltfCube().glb(nodes + "]")).scene;
}

}  // namespace

TEST_CASE("An upright sheet is a volume, and a level one is a surface") {
    const double lean = GENERATE(0, 20), turn = GENERATE(0, 33);
    const std::vector<Triangle> door = sheet(Transform::rotation({lean, turn, 0}));
    const scene::Imported imported =
        import_bytes("a.obj", floor_slab() + obj_of("nav_area_door_7", door) + obj_of("nav_block", door) +
                                  obj_of("nav_area_sand", sheet(Transform::rotation({-70, turn, 0}))));
    const scene::Scene& scene = imported.scene;
    CHECK(warnings_of(imported).empty());
    CHECK(scene.triangles.size() == 12 + 2);
    REQUIRE(scene.area_volumes.size() == 1);
    CHECK(scene.area_volumes[0].name == "door_7");
    for (const auto& solid : {scene.area_volumes[0].triangles, scene.blocked_volumes.at(0).triangles}) {
        CHECK(!scene::find_open_edge(solid));
        CHECK(signed_volume(solid) == Approx(2 * 0.01).epsilon(0.01));
    }
}

TEST_CASE("Upright goes by the input's up axis") {
    const std::string obj = floor_slab() + obj_of("nav_area_door", sheet());
    CHECK(import_bytes("a.obj", obj, {.up = Axis::z}).scene.area_volumes.empty());
    CHECK(import_bytes("a.obj", obj, {.up = Axis::x}).scene.area_volumes.size() == 1);
}

TEST_CASE("A ring of walls holds the space inside it") {
    std::vector<Triangle> walls = box_triangles({{}, {2, 3, 4}});
    std::erase_if(walls, [](const Triangle& triangle) { return area_normal(triangle).y != 0; });
    const scene::Scene scene = import_bytes("a.obj", floor_slab() + obj_of("nav_area_gas", walls)).scene;
    CHECK(signed_volume(scene.area_volumes.at(0).triangles) == Approx(24));
}

TEST_CASE("Volumes that tools have numbered share one type") {
    const char* numbering = GENERATE("door_{:02}", "door.{:03}", "Door{}", "door-{}");
    std::string obj = floor_slab();
    for (int i = 1; i <= 2000; ++i) obj += obj_of("nav_area_" + fmt::format(fmt::runtime(numbering), i), sheet());
    const scene::Scene scene = import_bytes("a.obj", obj).scene;
    std::set<std::string> names;
    for (const scene::Volume& volume : scene.area_volumes) names.insert(volume.name);
    CHECK(names.size() == 2000);
    CHECK(scene.areas == std::vector<std::string>{"default", "door"});
}

TEST_CASE("Numbered types stay types until there are too many, and then name their volumes") {
    CHECK(typed_doors(1, 2).areas == std::vector<std::string>{"default", "door_1", "door_2"});

    scene::Scene joined = typed_doors(1, 40);
    scene::append(joined, typed_doors(41, 40), {});
    scene::append(joined, typed_doors(81, 2), {});
    for (const scene::Scene& scene : {joined, typed_doors(1, 82)}) {
        CHECK(scene.areas == std::vector<std::string>{"default", "door"});
        REQUIRE(scene.area_volumes.size() == 82);
        for (int i = 0; i < 82; ++i) {
            CHECK(scene.area_volumes[i].name == fmt::format("door_{}", i + 1));
            CHECK(scene.area_volumes[i].area == 1);
        }
    }
}
