// As in a game's asset, the art is paired with convex hulls, and cutters open the tunnel and the hangar in those.

#include <fmt/core.h>

#include "samples/samples.hpp"
#include "samples/shapes.hpp"

namespace navbake::samples {
namespace {

constexpr double kTunnelRadius = 6;
constexpr double kRingRadius = 62, kRingZ = -26;

void add_core(ObjFile& file) {
    std::vector<ProfilePoint> art{{kTunnelRadius, -50}, {9, -50}, {14, -42}};
    for (const double groove : {-14.0, 26.0}) {
        art.insert(art.end(), {{14, groove}, {12.5, groove + 1}, {12.5, groove + 5}, {14, groove + 6}});
    }
    art.insert(art.end(), {{14, 42}, {9, 50}, {kTunnelRadius, 50}});
    file.add("Core", loft_loop(turned(art, 16)));
    file.add("UCX_Core_00", loft(turned({{9, -50}, {14, -42}, {14, 42}, {9, 50}}, 16)));
    file.add("nav_cut_tunnel", loft(turned({{kTunnelRadius, -52}, {kTunnelRadius, 52}}, 16)));
}

/// A rectangle across the X axis with its corners cut off, about the middle of the hangar.
Outline hangar_outline(double x, double half_height, double half_width, double bevel) {
    constexpr double kMiddleZ = 9;
    const double y = half_height, z = half_width;
    Outline outline{{x, -y, bevel - z}, {x, -y, z - bevel}, {x, bevel - y, z},  {x, y - bevel, z},
                    {x, y, z - bevel},  {x, y, bevel - z},  {x, y - bevel, -z}, {x, bevel - y, -z}};
    for (Vec3& corner : outline) corner.z += kMiddleZ;
    return outline;
}

void add_hangar(ObjFile& file) {
    const Outline root = hangar_outline(9, 9, 14, 3), waist = hangar_outline(20, 11, 16, 4);
    const Outline brow = hangar_outline(46, 11, 16, 4), lip = hangar_outline(50, 9.5, 14.5, 3);
    const auto bay = [](double x) { return hangar_outline(x, 8, 13, 2); };
    file.add("Hangar", loft({root, waist, brow, lip, bay(50), bay(20)}));
    file.add("UCX_Hangar_00", loft({root, waist, brow, lip}));
    file.add("nav_cut_hangar", loft({bay(20), bay(52)}));
    file.add_box("trigger_landing", {48, -8, -4}, {56, 8, 22});
}

void add_ring(ObjFile& file) {
    const auto section = [](const Outline& outline, double degrees) {
        const Transform place = Transform::rotation({0, 0, degrees}) * Transform::translation({kRingRadius, 0, kRingZ});
        Outline placed;
        for (const Vec3 corner : outline) placed.push_back(place(corner));
        return placed;
    };
    const Outline rounded{{-4, 0, -3}, {-2, 0, -6}, {2, 0, -6}, {4, 0, -3},
                          {4, 0, 3},   {2, 0, 6},   {-2, 0, 6}, {-4, 0, 3}};
    // Wider than the art, because a straight hull cuts the corner of the arc that it stands for.
    const Outline boxed{{-4.1, 0, -6}, {5.3, 0, -6}, {5.3, 0, 6}, {-4.1, 0, 6}};

    std::vector<Outline> art;
    for (int degrees = 0; degrees < 360; degrees += 10) art.push_back(section(rounded, degrees));
    file.add("Ring", loft_loop(art));
    for (int piece = 0; piece < 18; ++piece) {
        file.add(fmt::format("UCX_Ring_{:02}", piece),
                 loft({section(boxed, piece * 20), section(boxed, piece * 20 + 20)}));
    }

    const Shape spoke = loft(turned({{3.5, 12}, {2, 20}, {2, kRingRadius - 9}, {3.5, kRingRadius - 3}}, 8));
    for (int i = 0; i < 4; ++i) {
        const Transform place = Transform::translation({0, 0, kRingZ}) * Transform::rotation({0, 90, 45.0 + 90 * i});
        file.add(fmt::format("Spoke_{}", i), moved(spoke, place));
    }
}

/// These have no hulls: plain art is an obstacle as it stands, however thin.
void add_fittings(ObjFile& file) {
    for (const double side : {1.0, -1.0}) {
        const Transform place =
            Transform::translation({0, 0, 37}) * Transform::rotation({0, 0, side > 0 ? 0.0 : 180.0});
        const char* name = side > 0 ? "upper" : "lower";
        file.add(fmt::format("Mast_{}", name), moved(box_triangles({{-0.7, 13, -0.7}, {0.7, 58, 0.7}}), place));
        for (int row = 0; row < 3; ++row) {
            const Box panel{{-16, 23.0 + 12 * row, -0.1}, {16, 33.0 + 12 * row, 0.1}};
            file.add(fmt::format("Panel_{}_{}", name, row), moved(box_triangles(panel), place));
        }
    }
    const Shape tank = loft(turned({{1.5, -13}, {4.5, -10}, {4.5, 10}, {1.5, 13}}, 10));
    for (int i = 0; i < 3; ++i) {
        const Transform place = Transform::rotation({0, 0, 145.0 + 35 * i}) * Transform::translation({17.5, 0, 9});
        file.add(fmt::format("Tank_{}", i), moved(tank, place));
    }
}

}  // namespace

std::string station() {
    ObjFile file("A space station with a hangar and a tunnel.");
    add_core(file);
    add_hangar(file);
    add_ring(file);
    add_fittings(file);
    return file.text();
}

}  // namespace navbake::samples
