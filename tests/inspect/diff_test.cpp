#include "inspect/diff/diff.hpp"

#include "inspect/blobs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

inspect::Diff diff_of(const blob::Model& before, const blob::Model& after) {
    return inspect::compare(*file_of(before), *file_of(after));
}

TEST_CASE("diff finds lost, gained and retyped floor, and a split") {
    const inspect::Diff diff = diff_of(floor_plan({"#####."}), floor_plan({"~#..##"}));
    const inspect::LayerDiff& layer = diff.layers.at(0);
    REQUIRE(layer.lost.size() == 1);
    CHECK(layer.lost[0].measure == Approx(8));
    CHECK(layer.lost[0].centre == Vec3{6, 0, 1});
    CHECK(layer.gained.at(0).centre == Vec3{11, 0, 1});
    CHECK(layer.retyped.at(0).centre == Vec3{1, 0, 1});
    CHECK(layer.split.at(0).parts.size() == 2);
    CHECK(layer.joined.empty());
    CHECK(mentions(diff_text(diff, false), "8.00 m2 round 6,0,1 (from 4,0,0 to 8,0,2)"));
    CHECK(diff_of(floor_plan({"#.#"}), floor_plan({"###"})).layers.at(0).joined.size() == 1);
}

TEST_CASE("a floor on another storey is other floor") {
    blob::Model raised = floor_plan({"#"});
    raised.layers[0].frames[0].to_layer.origin.y = 1;
    CHECK(diff_of(floor_plan({"#"}), raised).layers.at(0).lost.at(0).measure == Approx(4));
}

TEST_CASE("the same space in other cells is no loss") {
    const blob::Model whole = flight_boxes({{{0, 0, 0}, {4, 4, 4}}});
    const inspect::Diff diff = diff_of(whole, flight_boxes({{{0, 0, 0}, {1, 4, 4}}, {{1, 0, 0}, {4, 4, 4}}}));
    CHECK_FALSE(diff.identical);
    CHECK(diff.layers.at(0).lost.empty());
    CHECK(diff.layers.at(0).gained.empty());
    CHECK(diff_of(whole, whole).identical);
}

TEST_CASE("diff measures a turned cell exactly") {
    const blob::Model upright = flight_boxes({{{0, 0, 0}, {2, 2, 2}}});
    blob::Model turned = upright;
    turned.layers[0].frames[0].to_layer =
        Transform::translation({1, 0, 1}) * Transform::rotation({0, 45, 0}) * Transform::translation({-1, 0, -1});
    const inspect::Diff diff = diff_of(upright, turned);
    REQUIRE(diff.layers.at(0).lost.size() == 4);
    CHECK(diff.layers[0].lost[0].measure == Approx(6 - 4 * std::sqrt(2)));
}

TEST_CASE("diff names the settings and layers that changed") {
    blob::Model after = waypoint_row();
    after.settings = "radius = 0.7\ncell = 1\n";
    CHECK(diff_text(diff_of(floor_plan({"#"}), after), false) ==
          "setting cell: unset, now 1\nsetting radius: 0.5, now 0.7\nlayer \"walk\" is gone\nlayer \"graph\" is new\n");
}

}  // namespace
}  // namespace navbake::test
