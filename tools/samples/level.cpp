#include <fmt/core.h>

#include "samples/samples.hpp"
#include "samples/shapes.hpp"

namespace navbake::samples {
namespace {

constexpr double kUpstairs = 4, kCeiling = 3.7, kParapet = 5.2, kDoorHeight = 2.8;

void add_yard(ObjFile& file) {
    file.add_box("Ground_west", {-20, -1, -15}, {6, 0, 15});
    file.add_box("Ground_east", {14, -1, -15}, {20, 0, 15});
    file.add_box("Ground_north", {6, -1, -15}, {14, 0, 4});
    file.add_box("Ground_south", {6, -1, 11}, {14, 0, 15});
    file.add_box("Pool_bed", {6, -1, 4}, {14, -0.4, 11});
    file.add_box("nav_area_water", {6, -0.9, 4}, {14, 0.5, 11});

    file.add("Crate", moved(box_triangles({{-1, 0, -1}, {1, 1.6, 1}}),
                            Transform::translation({0, 0, 10}) * Transform::rotation({0, 30, 0})));
    file.add_box("Lookout", {-17, 0, 8}, {-12, 5, 13});
    file.add_marker("nav_link_ladder_from", {-10.8, 0, 10.5});
    file.add_marker("nav_link_ladder_to", {-13.2, 5, 10.5});
}

/// A wall with a doorway between two positions along its length.
void add_wall(ObjFile& file, std::string_view name, const Box& wall, double door_start, double door_end) {
    const int along = largest_axis(flat(wall.size()));
    Box before = wall, lintel = wall, after = wall;
    before.hi[along] = lintel.lo[along] = door_start;
    after.lo[along] = lintel.hi[along] = door_end;
    lintel.lo.y = kDoorHeight;
    file.add_box(fmt::format("{}_a", name), before.lo, before.hi);
    file.add_box(fmt::format("{}_lintel", name), lintel.lo, lintel.hi);
    file.add_box(fmt::format("{}_b", name), after.lo, after.hi);
}

void add_house(ObjFile& file) {
    file.add_box("Wall_north", {-18, 0, -10}, {0, kParapet, -9.7});
    file.add_box("Wall_west", {-18, 0, -9.7}, {-17.7, kParapet, 3.7});
    add_wall(file, "Wall_south", {{-18, 0, 3.7}, {0, kParapet, 4}}, -14, -11.6);
    add_wall(file, "Wall_east", {{-0.3, 0, -9.7}, {0, kUpstairs, 3.7}}, -1.2, 1.2);
    add_wall(file, "Wall_inner", {{-6, 0, -9.7}, {-5.7, kCeiling, 3.7}}, -5, -2.8);
    file.add_box("Parapet_east", {-0.3, kUpstairs, -4}, {0, kParapet, 3.7});

    file.add_box("Upper_floor", {-17.7, kCeiling, -6.7}, {-0.3, kUpstairs, 3.7});
    file.add_box("Landing", {-6, kCeiling, -9.7}, {-0.3, kUpstairs, -6.7});
    for (int step = 0; step < 16; ++step) {
        const double x = -14 + 0.5 * step;
        file.add_box(fmt::format("Step_{:02}", step), {x, 0, -9.7}, {x + 0.5, 0.25 * (step + 1), -6.7});
    }
}

void add_terrace(ObjFile& file) {
    file.add_box("Terrace", {0, kCeiling, -10}, {6, kUpstairs, -4});
    file.add_box("Pillar", {5.4, 0, -4.6}, {6, kCeiling, -4});
    const auto side = [](double z) { return Outline{{6, 0, z}, {17, 0, z}, {6, kUpstairs, z}}; };
    file.add("Ramp", loft({side(-10), side(-6)}));
}

}  // namespace

std::string level() {
    ObjFile file("A yard with a house of two storeys, a pool and a lookout.");
    add_yard(file);
    add_house(file);
    add_terrace(file);
    return file.text();
}

}  // namespace navbake::samples
