#include "samples.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

std::string cube(std::string_view name, double x = 0) { return obj_box(name, {x, 0, 0}, {x + 1, 1, 1}); }

/// The objects in order, with a star on each hull.
std::string objects_of(const scene::Scene& scene) {
    std::string text;
    for (const scene::Object& object : scene.objects) text += object.name + (object.is_hull ? "* " : " ");
    return text;
}

std::string objects_in(const std::string& obj, const scene::ImportSettings& settings = {}) {
    return objects_of(import_bytes("a.obj", obj, settings).scene);
}

std::string areas_of(const scene::Scene& scene) {
    std::string text;
    for (const scene::Object& object : scene.objects)
        text += scene.areas.at(scene.triangle_areas.at(object.first)) + " ";
    return text;
}

}  // namespace

TEST_CASE("Names sort meshes into obstacles, volumes and markers") {
    const scene::Imported imported = import_bytes(
        "a.obj", cube("floor") + cube("Trigger_Door") + cube("level:NAV_IGNORE.001") + cube("ramp-colonly.002") +
                     cube("nav_cut_door", 2) + cube("nav_block", 4) + cube("nav_area_Mud_pit", 6) +
                     cube("nav_seed", 8) + "o nav_seed_bare\nv 1 2 3\ng props trigger\nf 1 2 3\n");
    const scene::Scene& scene = imported.scene;
    CHECK(warnings_of(imported).empty());
    CHECK(objects_of(scene) == "floor ramp-colonly.002* ");
    CHECK(extent_of(scene.cutters.at(0).triangles) == "2,0,0 3,1,1");
    CHECK(extent_of(scene.blocked_volumes.at(0).triangles) == "4,0,0 5,1,1");
    CHECK(scene.areas.at(scene.area_volumes.at(0).area) == "mud");
    CHECK(to_string(scene.seeds.at(0)) == "8.5,0.5,0.5");
    CHECK(to_string(import_bytes("a.obj", cube("a") + "o nav_seed\nv 1 2 3\n").scene.seeds.at(0)) == "1,2,3");
}

TEST_CASE("The settings can give nodes the meaning of any name") {
    const std::string obj = cube("floor") + cube("Door_1", 2) + cube("lava", 4) + cube("bottom", 6) + cube("top", 8);
    scene::ImportSettings settings{.treat_as = {{"nav_cut", {"door_*"}},
                                                {"nav_block", {"lava", "acid"}},
                                                {"nav_link_lift_from", {"bottom"}},
                                                {"nav_link_lift_to", {"top"}}}};
    const scene::Imported imported = import_bytes("a.obj", obj, settings);
    CHECK(objects_of(imported.scene) == "floor ");
    CHECK(extent_of(imported.scene.cutters.at(0).triangles) == "2,0,0 3,1,1");
    CHECK(extent_of(imported.scene.blocked_volumes.at(0).triangles) == "4,0,0 5,1,1");
    CHECK(to_string(imported.scene.links.at(0).to) == "8.5,0.5,0.5");
    CHECK(imported.matched_globs == std::set<std::string>{"bottom", "door_*", "lava", "top"});

    settings.treat_as = {{"cut", {"door_*"}}};
    CHECK_THROWS_WITH(import_bytes("a.obj", obj, settings), Catch::Contains("'cut' means nothing"));
}

TEST_CASE("A hull replaces only the mesh that it is named after") {
    CHECK(objects_in(cube("Wall") + cube("Door") + cube("UCX_Wall_01", 5)) == "Door UCX_Wall_01* ");
    CHECK(objects_in(cube("Wall") + cube("Wall_01") + cube("ubx_wall_01")) == "Wall ubx_wall_01* ");
    CHECK(objects_in(cube("Wall") + cube("USP_Wallpaper")) == "Wall USP_Wallpaper* ");
    CHECK(objects_in(cube("Wall") + cube("Wall.001") + cube("UCP_Wall_00.001")) == "Wall UCP_Wall_00.001* ");
    CHECK(objects_in(cube("Wall") + cube("UCX_Wall"), {.ignore = {"UCX_*"}}) == "Wall ");
    CHECK(extent_of(import_bytes("a.obj", cube("Wall") + cube("Wall", 9) + cube("UCX_Wall")).scene.triangles) ==
          "0,0,0 10,1,1");
}

TEST_CASE("A convex hull is filled in, piece by piece") {
    const std::string prism =
        "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 1 0\nv 2 1 0\nv 2 1 1\nv 1 1 1\nv 1 1 2\nv 0 1 2\n"
        "f 1 2 3 4 5 6\nf 12 11 10 9 8 7\nf 1 7 8 2\nf 2 8 9 3\nf 3 9 10 4\nf 4 10 11 5\nf 5 11 12 6\nf 6 12 7 1\n";
    const scene::Imported convex = import_bytes("a.obj", "o a-convcolonly\n" + prism + cube("a", 5).substr(4));
    CHECK(signed_volume(convex.scene.triangles) == Approx(3.5 + 1));
    CHECK(mentions(warnings_of(convex), "is concave"));
    CHECK(signed_volume(import_bytes("a.obj", "o a-colonly\n" + prism).scene.triangles) == Approx(3));
}

TEST_CASE("Children inherit a name, and extras say the same things") {
    const scene::Imported imported = import_bytes("a.glb", GltfCube().glb(R"("nodes":[
        {"name":"nav_cut","children":[1,2]},{"mesh":0},{"mesh":0,"scale":[-1,1,1]},
        {"name":"triggers","children":[4,5]},{"mesh":0,"name":"UCX_zone"},{"name":"nav_seed","translation":[1,2,3]},
        {"mesh":0,"name":"a","extras":{"nav_ignore":1}},
        {"mesh":0,"name":"b","extras":{"nav_ignore":false,"nav_collision":true,"nav_surface":"Thin_Ice"}},
        {"mesh":0,"extras":{"nav_area":"deep_water"}},
        {"extras":{"nav_link":"drop_from","nav_oneway":true}},{"translation":[0,-3,0],"extras":{"nav_link":"drop_to"}}])"));
    const scene::Scene& scene = imported.scene;
    CHECK(warnings_of(imported).empty());
    CHECK(objects_of(scene) == "b* ");
    CHECK(areas_of(scene) == "thin_ice ");
    CHECK(scene.areas == std::vector<std::string>{"default", "deep_water", "thin_ice"});
    CHECK(scene.area_volumes.at(0).area == 1);
    CHECK(signed_volume(scene.cutters.at(1).triangles) == Approx(1));
    CHECK(to_string(scene.seeds.at(0)) == "1,2,3");
    CHECK(to_string(scene.links.at(0).to) == "0,-3,0");
    CHECK_FALSE(scene.links.at(0).two_way);
}

TEST_CASE("Link ends pair up by name") {
    const scene::Imported imported =
        import_bytes("a.obj", cube("floor") + cube("nav_link_way_to_roof_to", 2) +
                                  cube("NAV_LINK_way_to_roof_FROM", 4) + cube("nav_link_drop_from_oneway.001") +
                                  cube("nav_link_drop_to.001", 6) + cube("nav_link_lost_to"));
    const auto& links = imported.scene.links;
    REQUIRE(links.size() == 2);
    CHECK((links[0].name == "drop.001" && !links[0].two_way && links[0].to.x == 6.5));
    CHECK((links[1].name == "way_to_roof" && links[1].two_way && links[1].from.x == 4.5 && links[1].to.x == 2.5));
    CHECK(mentions(warnings_of(imported), "'nav_link_lost_to' has no other end"));
}

TEST_CASE("Nodes, materials and rules give area types") {
    const std::string obj = cube("Water.001") + cube("water_tower") + cube("Road_3") +
                            "o nav_area_sand\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf -3 -2 -1\nusemtl nav_area_lava\n" +
                            cube("water");
    const scene::Scene scene = import_bytes("a.obj", obj, {.areas = {{"Road", {"road*"}}}}).scene;
    CHECK(areas_of(scene) == "water default road lava sand ");
}

TEST_CASE("Globs pick nodes and materials") {
    const std::string obj = cube("a") + cube("b") + "usemtl glass\n" + cube("c");
    CHECK(objects_in(obj, {.ignore = {"GL*", "a"}}) == "b ");
    CHECK(objects_in(obj, {.collision = {"glass", "a"}}) == "a c ");
    CHECK(import_bytes("a.obj", obj, {.ignore = {"a", "tree*"}}).matched_globs == std::set<std::string>{"a"});
    CHECK(error_of([&] { import_bytes("a.obj", obj, {.ignore = {"*"}}); }).code() == Exit::nothing_navigable);
}

TEST_CASE("Appending moves a part and unites the area types") {
    scene::Scene whole = import_bytes("a.obj", cube("water")).scene;
    const scene::Scene part = import_bytes("a.obj", cube("nav_area_mud") + cube("water") + cube("nav_seed")).scene;
    scene::append(whole, part, Transform::scaling({-2, 1, 1}));
    CHECK(areas_of(whole) == "water water ");
    CHECK(whole.objects.at(1).first == 12);
    CHECK(signed_volume(whole.triangles) == Approx(3));
    CHECK(whole.areas.at(whole.area_volumes.at(0).area) == "mud");
    CHECK(to_string(whole.seeds.at(0)) == "-1,0.5,0.5");
}
