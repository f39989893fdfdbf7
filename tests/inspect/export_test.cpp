#include <stb_image.h>

#include "inspect/blobs.hpp"
#include "inspect/export/formats.hpp"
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

/// The colour at shares of the picture's width and height, from its top left.
inspect::Colour pixel_of(const std::string& png, double across, double down) {
    int width = 0, height = 0;
    stbi_uc* const pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), int(png.size()), &width,
                                                  &height, nullptr, 3);
    REQUIRE(pixels != nullptr);
    const stbi_uc* const at = pixels + 3 * (int(down * height) * width + int(across * width));
    const inspect::Colour colour{at[0], at[1], at[2]};
    stbi_image_free(pixels);
    return colour;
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

TEST_CASE("a GLB keeps its shape far from the origin") {
    blob::Model model = floor_plan({"#~"});
    model.layers[0].frames[0].to_layer.origin = {1e6 + 0.01, 0, 0};
    const std::vector<Triangle> triangles = read_back("a.glb", glb_bytes(drawing_of(model), "\"walk\""));
    CHECK(triangles.size() == 4);
    CHECK(bounds_of(triangles).hi.x - 1e6 == Approx(4.01));
}

TEST_CASE("a plan has X to the right and Z down") {
    const std::string png =
        inspect::png_bytes(file_of(floor_plan({"#~", "#."})).layer(), {inspect::Colouring::area, 200});
    CHECK(pixel_of(png, 0.25, 0.75) == inspect::palette(0));
    CHECK(pixel_of(png, 0.75, 0.25) == inspect::palette(1));
    CHECK(pixel_of(png, 0.75, 0.75) == pixel_of(png, 0, 0));
}

TEST_CASE("a section stands upright, and shows only the cells that it cuts") {
    const blob::File file = file_of(flight_boxes({{{0, 0, 0}, {4, 2, 4}}, {{0, 2, 0}, {4, 4, 1}}}));
    const auto section = [&](double z) {
        return inspect::png_bytes(file.layer(), {inspect::Colouring::area, 100, {{Axis::z, z}}});
    };
    CHECK(pixel_of(section(0.5), 0.5, 0.25) == inspect::palette(0));
    CHECK(pixel_of(section(3), 0.5, 0.25) != inspect::palette(0));
    CHECK(pixel_of(section(3), 0.5, 0.75) == inspect::palette(0));
}

}  // namespace
}  // namespace navbake::test
