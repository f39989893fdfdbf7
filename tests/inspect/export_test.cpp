#include "inspect/blobs.hpp"
#include "inspect/export/obj.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "scene/import.hpp"

namespace navbake::test {
namespace {

inspect::Drawing drawing_of(const blob::Model& model) {
    return inspect::draw_layer(file_of(model).layer(), inspect::Colouring::area);
}

std::vector<Triangle> read_back(const std::string& name, std::string_view bytes) {
    const TempFolder folder;
    const std::filesystem::path path = folder.write(name, bytes);
    return scene::import_files({&path, 1}, {}).scene.triangles;
}

TEST_CASE("an OBJ of a walk layer is its surface, facing up in the input's axes") {
    blob::Model model = floor_plan({"##~"});
    model.up = Axis::z;
    const inspect::Drawing drawing = drawing_of(model);
    Vec3 facing;
    for (const Triangle& t : read_back("a.obj", obj_text(drawing, "a.mtl"))) facing += area_normal(t) / 2;
    CHECK(facing == Vec3{0, 0, 12});
    CHECK(mentions(mtl_text(drawing), "newmtl colour_1\nKd 0.949 0.651 0.251"));
}

TEST_CASE("an OBJ of a flight layer is its closed cells, less their cuts") {
    blob::Model model = flight_boxes({{{0, 0, 0}, {2, 2, 2}}});
    const PackedNormal up = pack_normal({0, 1, 0});
    model.layers[0].pieces[0].cuts.add(std::array{Cut{127, up}});
    CHECK(signed_volume(read_back("a.obj", obj_text(drawing_of(model), "a.mtl"))) == Approx(4));
}

TEST_CASE("an OBJ of a graph has each link once") {
    const inspect::Drawing drawing = drawing_of(waypoint_row());
    CHECK(drawing.at(0).lines.size() == 2);
    CHECK(mentions(obj_text(drawing, "a.mtl"), "\nl 1 2\n"));
}

}  // namespace
}  // namespace navbake::test
