#include <fmt/core.h>

#include "kit/random.hpp"
#include "samples.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

std::string source(std::string_view id, std::string_view numbers, int stride) {
    return fmt::format(R"(<source id="{0}"><float_array id="{0}-array">{1}</float_array>
        <technique_common><accessor source="#{0}-array" stride="{2}"/></technique_common></source>)",
                       id, numbers, stride);
}

std::string geometry(std::string_view id, std::string_view positions, std::string_view primitives) {
    return fmt::format(R"(<library_geometries><geometry id="{0}"><mesh>{1}
        <vertices><input semantic="POSITION" source="#{0}-points"/></vertices>{2}</mesh></geometry></library_geometries>)",
                       id, source(std::string(id) + "-points", positions, 3), primitives);
}

const std::string kCube =
    geometry("cube", "0 0 0 1 0 0 0 1 0 1 1 0 0 0 1 1 0 1 0 1 1 1 1 1", R"(<polylist material="skin">
    <vcount>4 4 4 4 4 4</vcount><p>0 2 3 1 4 5 7 6 0 1 5 4 2 6 7 3 0 4 6 2 1 3 7 5</p></polylist>)");
const std::string kPlaceCube = R"(<instance_geometry url="#cube"/>)";

std::string collada(std::string_view libraries, std::string_view nodes, std::string_view asset = {}) {
    return fmt::format(R"(<COLLADA><asset>{}</asset>{}<library_visual_scenes><visual_scene id="scene">{}</visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>)",
                       asset, libraries, nodes);
}

std::string node(const std::string& content) { return "<node>" + content + "</node>"; }

std::vector<Triangle> triangles_in(const std::string& text, const scene::ImportSettings& settings = {}) {
    return import_bytes("a.dae", text, settings).scene.triangles;
}

std::string placed_cube(const std::string& transforms, std::string_view asset = {}) {
    return extent_of(triangles_in(collada(kCube, node(transforms + kPlaceCube), asset)));
}

}  // namespace

TEST_CASE("Every transform of Collada is applied, in double precision") {
    CHECK(placed_cube("<translate>0 0 5400000.24</translate>") == "0,0,5400000.24 1,1,5400001.24");
    CHECK(placed_cube("<matrix>2 0 0 7 0 1 0 0 0 0 1 0 0 0 0 1</matrix>") == "7,0,0 9,1,1");
    CHECK(placed_cube("<rotate>1 1 1 120</rotate><scale>3 1 1</scale>") == "0,0,0 1,3,1");
    CHECK(placed_cube("<lookat>5 0 0 9 0 0 0 1 0</lookat>") == "4,0,0 5,1,1");
    CHECK(placed_cube("<skew>45 0 1 0 1 0 0</skew>") == "0,0,0 2,1,1");
}

TEST_CASE("Blanks, comments and decimal commas in Collada change nothing") {
    CHECK(placed_cube("<translate>\n\t0,5 <!-- up --> 0\n+1e0 </translate>",
                      "<up_axis>\n Z_UP\n</up_axis><unit meter=' 0,5 '/>") == "0.25,0.5,-0.5 0.75,1,0");
    check_refusal("a.dae", collada(kCube, node(kPlaceCube), "<up_axis>UP</up_axis>"), "write X_UP");
}

TEST_CASE("A Collada material counts only where it is bound") {
    const std::string materials = R"(<library_materials><material id="m" name="nav_ignore"/></library_materials>)";
    const auto bound = [](std::string_view symbol) {
        return node(fmt::format(R"(<instance_geometry url="#cube"><bind_material><technique_common>
            <instance_material symbol="{}" target="#m"/></technique_common></bind_material></instance_geometry>)",
                                symbol));
    };
    CHECK(triangles_in(collada(kCube + materials, bound("skin") + bound("other") + node(kPlaceCube))).size() == 24);
}

TEST_CASE("Collada strips, fans and polygons give the same floor") {
    for (const std::string_view kind : {"tristrips", "trifans", "polygons"}) {
        const std::string_view corners = kind == "tristrips" ? "9 0 9 1 9 3 9 2" : "9 0 9 1 9 2 9 3";
        const std::string floor = geometry(
            "floor", "0 0 0 0 0 2 2 0 2 2 0 0",
            fmt::format(
                R"(<{0}><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" offset="1"/><p>{1}</p></{0}>)",
                kind, corners));
        const auto triangles = triangles_in(collada(floor, node(R"(<instance_geometry url="#floor"/>)")));
        REQUIRE(triangles.size() == 2);
        for (const Triangle& triangle : triangles) CHECK(area_normal(triangle).y == 4);
    }
}

TEST_CASE("The holes of a Collada polygon stay open") {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        // A U, with square holes on a grid so that many corners are in line.
        std::string points = "0 0 0  0 0 13  5 0 13  5 0 5  6 0 5  6 0 13  13 0 13  13 0 0", holes;
        int count = 0;
        for (int x = 1; x < 12; x += 2) {
            for (int z = 1; z < 12; z += 2) {
                if ((x == 5 && z >= 5) || random.between(0, 1) < 0.6) continue;
                points += fmt::format("  {0} 0 {1}  {2} 0 {1}  {2} 0 {3}  {0} 0 {3}", x, z, x + 1, z + 1);
                const int first = 8 + 4 * count++, second = random.between(0, 1) < 0.5 ? 1 : 3;
                holes += fmt::format("<h>{} {} {} {}</h>", first, first + second, first + 2, first + 4 - second);
            }
        }
        const std::string floor =
            geometry("floor", points, "<polygons><ph><p>0 1 2 3 4 5 6 7</p>" + holes + "</ph></polygons>");
        INFO(points);
        CHECK(area_of(triangles_in(collada(floor, node(R"(<instance_geometry url="#floor"/>)")))) ==
              Approx(161 - count));
    }
}

TEST_CASE("Collada nodes of other files come with their own unit and axes, and are listed") {
    const TempFolder folder;
    const auto level = folder.write(
        "level.dae",
        collada(
            kCube,
            node(kPlaceCube) +
                R"(<node name="Prop"><translate>5 0 0</translate><instance_node url="props/tall%20box.dae#box"/></node>)"));
    const std::string missing = error_of([&] { import_path(level); }).what();
    CHECK(mentions(missing, "'Prop'"));
    CHECK(mentions(missing, "tall box.dae is missing"));
    CHECK(import_path(level, {.ignore = {"prop"}}).scene.triangles.size() == 12);

    const auto prop = folder.write(
        "props/tall box.dae", collada(kCube, R"(<node id="box"><scale>100 100 300</scale>)" + kPlaceCube + "</node>",
                                      R"(<unit meter="0.01"/><up_axis>Z_UP</up_axis>)"));
    const scene::Imported imported = import_path(level);
    CHECK(extent_of(std::span(imported.scene.triangles).last(12)) == "5,0,-1 6,3,0");
    CHECK(imported.files == std::vector{level, prop});
}

TEST_CASE("Collada skins and morphs are in their saved pose") {
    const std::string tall = geometry("tall", "0 0 0 1 0 0 0 3 0 1 3 0 0 0 1 1 0 1 0 3 1 1 3 1", "");
    const std::string controllers = R"(<library_controllers><controller id="morph"><morph source="#cube">
        <source id="targets"><IDREF_array>tall</IDREF_array></source>)" +
                                    source("shares", "0.5", 1) + R"(
        <targets><input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#shares"/></targets>
        </morph></controller><controller id="skin"><skin source="#morph">
        <bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 1</bind_shape_matrix>
        <source id="joints"><Name_array>bone</Name_array></source>)" +
                                    source("binds", "1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 1", 16) + source("weights", "1", 1) +
                                    R"(
        <joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
        <vertex_weights><input semantic="JOINT" offset="0"/><input semantic="WEIGHT" source="#weights" offset="0"/>
        <vcount>1 1 1 1 1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)";
    const auto triangles = triangles_in(collada(kCube + tall + controllers, R"(<node sid="bone"/>
        <node id="rig" sid="bone"><translate>0 4 0</translate><scale>-1 1 1</scale></node>
        <node><translate>9 9 9</translate><instance_controller url="#skin"><skeleton>#rig</skeleton></instance_controller></node>)"));
    CHECK(extent_of(triangles) == "-1,4,2 0,6,3");
    CHECK(signed_volume(triangles) == Approx(2));
}

TEST_CASE("An up axis of Y rights a Collada level whose tag is wrong, and keeps one whose tag is right") {
    const auto level = [](const std::string& size, const std::string& tag) {
        return collada(kCube, node("<scale>" + size + "</scale>" + kPlaceCube), "<up_axis>" + tag + "</up_axis>");
    };
    for (const char* tag : {"X_UP", "Z_UP"}) {
        CHECK(extent_of(triangles_in(level("20 1 20", tag), {.up = Axis::y})) == "0,0,0 20,1,20");
    }
    CHECK(mentions(warnings_of(import_bytes("a.dae", level("20 1 20", "Z_UP"))), "give --up y"));
    CHECK(extent_of(triangles_in(level("20 20 1", "Z_UP"), {.up = Axis::y})) == "0,0,-20 20,1,0");
}

TEST_CASE("What a Collada file holds that is not read is refused by name") {
    const std::string solid = R"(<library_geometries><geometry id="cube"><brep/></geometry></library_geometries>)";
    check_refusal("a.dae", collada(solid, node(kPlaceCube)), "'brep' is not read");
    check_refusal("a.dae", collada("", node(kPlaceCube)), "<geometry> '#cube' is used, but does not exist");
    check_refusal("a.dae", collada("", R"(<node id="a"><instance_node url="#a"/></node>)"), "nesting",
                  Exit::limit_passed);
}
