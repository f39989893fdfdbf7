// Two modules that fit end to end. Both have their floor at y = -3 and openings of 6 by 6 m, 8 m from their middle.

#include <fmt/core.h>

#include "samples/samples.hpp"
#include "samples/shapes.hpp"

namespace navbake::samples {
namespace {

constexpr double kReach = 8, kOpening = 3, kWall = 0.6;

/// A square across the Z axis with its corners cut off.
Outline bevelled(double half, double bevel, double z) {
    const double a = half, b = half - bevel;
    return {{a, -b, z}, {a, b, z}, {b, a, z}, {-b, a, z}, {-a, b, z}, {-a, -b, z}, {-b, -a, z}, {b, -a, z}};
}

}  // namespace

std::string tube_module() {
    const auto bore = [](double z) { return bevelled(kOpening, 0.3, z); };
    const auto skin = [](double z) { return bevelled(kOpening + kWall, 0.7, z); };
    const auto collar = [](double z) { return bevelled(kOpening + 2 * kWall, 1, z); };
    ObjFile file("A hollow tube along Z.");
    file.add("Tube", loft_loop({bore(-kReach), collar(-kReach), collar(1 - kReach), skin(2 - kReach), skin(kReach - 2),
                                collar(kReach - 1), collar(kReach), bore(kReach)}));
    return file.text();
}

std::string hub_module() {
    constexpr double kRoof = 5, kInside = kReach - kWall;
    ObjFile file("A room with an opening in each of its four walls.");
    file.add_box("Floor", {-kReach, -kOpening - 2 * kWall, -kReach}, {kReach, -kOpening, kReach});
    const auto level = [](double half, double y) {
        return Outline{{-half, y, -half}, {half, y, -half}, {half, y, half}, {-half, y, half}};
    };
    file.add("Roof", loft({level(kReach, kRoof), level(kReach, kRoof + kWall), level(4, kRoof + 3)}));

    const Box pieces[] = {
        {{-kReach, -kOpening, kInside}, {-kOpening, kRoof, kReach}},
        {{-kOpening, kOpening, kInside}, {kOpening, kRoof, kReach}},
        {{kOpening, -kOpening, kInside}, {kInside, kRoof, kReach}},
    };
    int count = 0;
    for (const double degrees : {0, 90, 180, 270}) {
        for (const Box& piece : pieces) {
            file.add(fmt::format("Wall_{:02}", count++),
                     moved(box_triangles(piece), Transform::rotation({0, degrees, 0})));
        }
    }
    return file.text();
}

}  // namespace navbake::samples
