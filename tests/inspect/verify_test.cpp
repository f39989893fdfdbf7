#include "inspect/verify/verify.hpp"
#include "inspect/blobs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

using inspect::Faults;

Faults structure_of(const blob::Model& model) { return inspect::check_structure(file_of(model).layer()); }

Faults safety_of(const blob::Model& model, const inspect::SourceGeometry& source) {
    const auto check = model.layers[0].kind == LayerKind::fly ? inspect::check_flight : inspect::check_ground;
    return check(file_of(model).layer(), inspect::SourceTree(source));
}

inspect::SourceGeometry boxes(std::initializer_list<Box> solids) {
    inspect::SourceGeometry source;
    for (const Box& box : solids) std::ranges::copy(box_triangles(box), std::back_inserter(source.triangles));
    return source;
}

bool says(const Faults& faults, std::string_view words) {
    return !faults.empty() && mentions(faults[0].message, words);
}

const Box kGround{{-5, -1, -5}, {20, 0, 20}};

TEST_CASE("sound layers have no structural faults") {
    CHECK(structure_of(floor_plan({"##.#", "#~##"})).empty());
    CHECK(structure_of(flight_boxes({{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {5, 1, 1}}})).empty());
    CHECK(structure_of(waypoint_row()).empty());
}

TEST_CASE("verify finds a dent, a one-sided link and a link between cells that are apart") {
    blob::Model dented = floor_plan({"#"});
    dented.layers[0].pieces[0].vertices = {{0, 0, 0}, {0, 0, 4}, {1, 0, 1}, {4, 0, 0}};
    CHECK(says(structure_of(dented), "not convex"));

    blob::Model one_sided = floor_plan({"##"});
    one_sided.layers[0].pieces[0].links.items[2] = kNoRegion;
    CHECK(says(structure_of(one_sided), "no matching edge"));

    blob::Model apart = flight_boxes({{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {5, 1, 1}}});
    apart.layers[0].pieces[0].boxes[1].lo.x = 3;
    CHECK(says(structure_of(apart), "shares no face"));
}

TEST_CASE("flight clearance is the true distance, round corners too") {
    const blob::Model model = flight_boxes({{{0, 0, 0}, {10, 10, 10}}});
    CHECK(safety_of(model, boxes({{{10.5, 0, 0}, {12, 10, 10}}})).empty());
    CHECK(says(safety_of(model, boxes({{{10.49, 4, 4}, {12, 5, 5}}})), "0.490 m from the source"));
    CHECK(safety_of(model, boxes({{Vec3::all(10.29), Vec3::all(12)}})).empty());
    CHECK(says(safety_of(model, boxes({{Vec3::all(10.28), Vec3::all(12)}})), "0.485 m"));

    const Box crate{{4, 4, 4}, {5, 5, 5}};
    const Faults faults = safety_of(model, boxes({crate}));
    REQUIRE(says(faults, "inside it"));
    CHECK(crate.contains(*faults[0].position));
}

TEST_CASE("flight clearance follows cuts, turned frames and the open outside") {
    blob::Model model = flight_boxes({{{0, 0, 0}, {10, 10, 10}}});
    model.layers[0].pieces[0].cuts.add(std::array{Cut{127 * 5, pack_normal({0, 1, 0})}});
    model.layers[0].frames[0].to_layer = Transform::rotation({0, 45, 0});
    CHECK(safety_of(model, boxes({{{6, 5.5, 0}, {7, 7, 1}}, {{0, 0, 4}, {1, 1, 5}}})).empty());
    CHECK_FALSE(safety_of(model, boxes({{{6, 5.4, 0}, {7, 7, 1}}})).empty());

    model.layers[0].open_outside = true;
    CHECK(says(safety_of(model, boxes({{Vec3::all(50), Vec3::all(51)}})), "open space"));
}

TEST_CASE("a cell may touch a solid voxel, and may not fill one") {
    blob::Model model = flight_boxes({{{0, 0, 0}, {1, 1, 1}}});
    model.layers[0].agent.radius = 0;
    CHECK(safety_of(model, {.voxels = {{{1, 0, 0}, {2, 1, 1}}}}).empty());
    CHECK(says(safety_of(model, {.voxels = {{{0, 0, 0}, {1, 1, 1}}}}), "inside it"));
}

TEST_CASE("walking needs a floor, and room above climbing height") {
    const blob::Model model = floor_plan({"###"});
    CHECK(safety_of(model, boxes({kGround, {{6.5, 0, 0}, {7, 3, 2}}, {{2, 0, 0}, {3, 0.5, 2}}, {{0, 2, 0}, {6, 3, 2}}}))
              .empty());
    CHECK(says(safety_of(model, boxes({kGround, {{6.45, 0, 0}, {7, 3, 2}}})), "into the source"));
    CHECK(says(safety_of(model, boxes({kGround, {{0, 1.5, 0}, {6, 3, 2}}})), "into the source"));
    CHECK(says(safety_of(model, boxes({kGround, {{3.1, 0, 1.1}, {3.12, 3, 1.12}}})), "region 1 lets the agent into"));
    CHECK(says(safety_of(model, boxes({{{-5, -1, -5}, {4.5, 0, 5}}})), "region 2 has no floor"));
    CHECK(says(safety_of(model, boxes({kGround, {{2.5, 0, 0.5}, {3.5, 1, 1.5}}})), "too far to climb"));
    CHECK(says(safety_of(waypoint_row(), boxes({kGround, {{1.5, 0, 0.4}, {1.51, 3, 1}}})), "into the source"));
}

TEST_CASE("named points must reach each other both ways") {
    blob::Model model = floor_plan({"#.#.#"});
    model.layers[0].joins = {{0, 1, {2, 0, 1}, {2, 0, 1}, {4, 0, 1}, {4, 0, 1}, JoinKind::jump_across}};
    const auto groups = inspect::parse_point_groups(
        "spawn = [1, 0, 1]\nbench = [1, 0, 1.5]\npit = [5, 0, 1]\nvault = [9, 0, 1]\nmoon = [0, 99, 0]\n", "p.toml");
    const Faults faults = check_connections(file_of(model).layer(), groups.at(0));
    REQUIRE(faults.size() == 3);
    CHECK(faults[0].message == "no path leads from 'pit' to 'spawn'");
    CHECK(faults[1].message == "no path leads from 'spawn' to 'vault'");
    CHECK(faults[2].message == "'moon' is off the layer");
    CHECK(mentions(error_of([] { (void)inspect::parse_point_groups("\na = [1, 2]", "p.toml"); }).what(),
                   "p.toml:2: 'a'"));
}

}  // namespace
}  // namespace navbake::test
