#include "samples.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

/// A floor with a row of crates, after `change`.
std::string yard(const Transform& change = {}, bool inside_out = false) {
    std::string text;
    for (int i = 0; i < 6; ++i) {
        const double x = 3 * i;
        std::vector<Triangle> box =
            box_triangles(i == 0 ? Box{{0, -0.2, 0}, {20, 0, 20}} : Box{{x, 0, 4}, {x + 1, 2, 5}});
        for (Triangle& triangle : box) {
            triangle = change(triangle);
            if (inside_out) std::swap(triangle[1], triangle[2]);
        }
        text += obj_of("box", box);
    }
    return text;
}

std::string warnings_for(const std::string& obj, const scene::ImportSettings& settings = {}) {
    return warnings_of(import_bytes("a.obj", obj, settings));
}

}  // namespace

TEST_CASE("Sound levels give no warning") {
    CHECK(warnings_for(yard()).empty());
    CHECK(warnings_for(yard(Transform::translation({1e5, 0, 1e5}))).empty());
    CHECK(warnings_for(yard() + "v 0 0 0\nv 0 0 3000\nv 3000 0 3000\nv 3000 0 0\nf -4 -3 -2 -1\n").empty());
}

TEST_CASE("Dirty triangles are kept as they are") {
    const scene::Imported imported = import_bytes("a.obj", yard() + "f 1 1 2\nf 1 2 3\nf 3 2 1\nf 1 2\nl 1 2\n");
    CHECK(imported.scene.triangles.size() == 72 + 3);
    CHECK(imported.warnings.empty());
}

TEST_CASE("A level in centimetres, on its side or inside out is pointed out") {
    const std::string large = yard(Transform::scaling(Vec3::all(100))), tipped = yard(Transform::rotation({90, 0, 0}));
    CHECK(mentions(warnings_for(large), "--scale 0.01"));
    CHECK(warnings_for(large, {.scale = 1}).empty());
    CHECK(warnings_for(large, {.is_ground = false}).empty());
    CHECK(mentions(warnings_for(tipped), "give --up z"));
    CHECK(warnings_for(tipped, {.up = Axis::z}).empty());
    CHECK(mentions(warnings_for(yard({}, true)), "inside out"));
    CHECK(mentions(warnings_for("v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4\n"), "inside out"));
}

TEST_CASE("A stray vertex is located") {
    const scene::Imported imported = import_bytes("a.obj", yard() + "v 0 50000 0\nf 1 2 -1\n");
    CHECK(mentions(warnings_of(imported), "stray vertex"));
    CHECK(to_string(*imported.warnings.at(0).position) == "0,50000,0");
}

TEST_CASE("Open volumes err towards keeping agents out") {
    const std::vector<Triangle> closed = box_triangles({{}, {1, 1, 1}});
    const auto open = std::span(closed).first(10);
    const scene::Imported imported =
        import_bytes("a.obj", yard() + obj_of("nav_cut", open) + obj_of("nav_block", open));
    CHECK(mentions(warnings_of(imported), "'nav_cut' is a cutter that is not closed"));
    CHECK(imported.scene.cutters.empty());
    CHECK(signed_volume(imported.scene.blocked_volumes.at(0).triangles) == Approx(1));

    const std::string doubled = obj_of("nav_cut", closed) + "f -3 -2 -1\n";
    CHECK(import_bytes("a.obj", yard() + doubled).scene.cutters.at(0).triangles.size() == 12);
}

TEST_CASE("Formats without an end mark warn when they look cut short") {
    std::string obj, map = "voxel 9 9 9\n";
    for (int i = 0; i < 300; ++i) {
        obj += "v 0 0 " + std::to_string(i) + "\n";
        map += "1 2 3\n";
    }
    CHECK(mentions(warnings_for(obj + "f 1 2 3\n"), "may be cut short"));
    CHECK(mentions(warnings_of(import_bytes("a.3dmap", map + "1 2 3")), "may be cut short"));
}
