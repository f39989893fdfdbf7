// A layer that is widened at run time keeps the guarantee for walking at the wider radius.

#include "annotate/source_records.hpp"
#include "blob/write.hpp"
#include "format/walk_polygon.hpp"
#include "kit/catch.hpp"
#include "level.hpp"
#include "merge/merge.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"

namespace navbake::test {
namespace {

blob::Model part_of(const Level& level) {
    Warnings warnings;
    const std::vector<Triangle>& triangles = level.scene.triangles;
    blob::Model model{.layers = {walk::bake_surface(level.scene, level.settings, warnings)},
                      .parts = {{.shape = 0}},
                      .shapes = {{.triangles = triangles, .areas = std::vector<std::uint8_t>(triangles.size())}}};
    annotate::mark_hazards(model.layers[0], std::array{annotate::SourceMesh{triangles}});
    return model;
}

blob::File file_of(const blob::Model& model) { return blob::File::of(blob::write(model)); }

/// Where a wider agent is in the source: at the corners and middles of all polygons, and along random paths.
std::vector<Vec3> cramped(const format::Layer& baked, double radius, const Level& level) {
    const runtime::Overlay overlay(baked, {}, radius);
    std::vector<Vec3> points, middles;
    overlay.layer().for_each_region([&](const format::Region& region) {
        const format::WalkPolygon floor(region);
        middles.push_back(floor.drop(floor.outline().centre()));
        for (const Vec3& corner : floor.outline()) {
            points.push_back(corner);
            points.push_back(floor.drop(lerp(corner, middles.back(), 0.5)));
        }
    });
    runtime::Query query(overlay.layer(), 512);
    Random random(1);
    const auto any_middle = [&] { return middles[std::size_t(random.between(0, double(middles.size())))]; };
    for (int i = 0; i < 20 && !middles.empty(); ++i) {
        const Vec3 from = any_middle();
        const runtime::Path path = query.find_path(from, any_middle());
        for (std::size_t k = 1; k < path.points.size(); ++k) {
            const int steps = ceil_to_int(distance(path.points[k - 1], path.points[k]) / 0.1);
            for (int step = 0; step < steps; ++step)
                points.push_back(lerp(path.points[k - 1], path.points[k], double(step) / steps));
        }
    }
    return audit(points, overlay.layer().agent, level.scene.triangles).cramped;
}

bool connects(const format::Layer& baked, double radius, Vec3 from, Vec3 to) {
    const runtime::Overlay overlay(baked, {}, radius);
    return runtime::Query(overlay.layer()).find_path(from, to, {.snap = 0.3}).status == runtime::Status::ok;
}

/// A ramp between two landings, with roofs just over head height and steps just under climbing height.
Level hillside(unsigned seed) {
    Random random(seed);
    Level level;
    const Agent& agent = level.settings.agent =
        seed % 2 == 0 ? Agent{} : Agent{.radius = 0.35, .height = 1.8, .climb = 0.4};
    const double gradient = random.between(0.4, 0.95);
    level.add_sheet({-6, 0, -10}, {0, 0, 10});
    level.add_sheet({0, 0, -10}, {10, 10 * gradient, 10});
    level.add_sheet({10, 10 * gradient, -10}, {16, 10 * gradient, 10});
    for (int index = 0; index < 10; ++index) {
        const Vec3 size{random.between(0.5, 3), 0, random.between(0.5, 4)};
        const Vec3 place{random.between(-3, 11), 0, random.between(-10, 7)};
        const double ground = std::clamp(place.x, 0.0, 10.0) * gradient;
        Level thing;
        if (index % 2 == 0) {
            const double bottom = ground + agent.height + random.between(0.05, 1.5);
            thing.add_box({0, bottom, 0}, size + Vec3{0, bottom + 0.2, 0});
        } else {
            thing.add_box({0, ground - 1, 0}, size + Vec3{0, ground + agent.climb * random.between(0.6, 1), 0});
        }
        thing.move(placement(random.between(-30, 30), place));
        level.add(thing.scene.triangles);
    }
    level.move(random.place());
    return level;
}

}  // namespace

TEST_CASE("a wider agent keeps clear of roofs and steps on a slope, at any radius") {
    std::size_t without_hazards = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Level level = hillside(seed);
        blob::Model model = part_of(level);
        const blob::File file = file_of(model);
        for (const double extra : {0.15, 0.4, 0.8, 2.0}) {
            const std::vector<Vec3> faults = cramped(file.layer(), level.settings.agent.radius + extra, level);
            if (!faults.empty())
                FAIL_CHECK("seed " << seed << ", " << extra << " m wider: no room at " << to_string(faults[0]));
        }
        model.layers[0].hazards.clear();
        without_hazards += cramped(file_of(model).layer(), level.settings.agent.radius + 0.4, level).size();
    }
    CHECK(without_hazards > 0);
}

TEST_CASE("stairs and ramps stay open to a wider agent, whichever way they face") {
    for (const double degrees : {0.0, 33.0, 45.0}) {
        Level level;
        level.settings.agent = {.radius = 0.35, .height = 1.8, .climb = 0.3};
        level.add_sheet({-8, 0, -8}, {14, 0, 18});
        level.add_stairs({0, 0, -4}, {4.2, 2.7, 4}, 15);
        level.add_sheet({0, 0, 6}, {4.2, 2.7, 14});
        level.add_box({4.2, 0, -4}, {12, 2.7, 4});
        level.add_box({4.2, 0, 6}, {12, 2.7, 14});
        const Transform turned = placement(degrees, {});
        const auto check_open = [&](double radius) {
            Level moved = level;
            moved.move(turned);
            const blob::File file = file_of(part_of(moved));
            for (const double z : {0.0, 10.0}) {
                CAPTURE(degrees, radius, z);
                CHECK(connects(file.layer(), radius, turned(Vec3{-4, 0, z}), turned(Vec3{8, 2.7, z})));
            }
        };
        check_open(0.6);
        check_open(1);
        // The ramp is a ceiling for the floor under it. Without any, there is no limit to the radius.
        level.add_stairs({0.3, -0.1, 6}, {4.5, 2.6, 14}, 15);
        check_open(2);
    }
}

TEST_CASE("the roof of one part closes the ramp of another to an agent that would hit it") {
    Level ramp, porch, whole;
    ramp.add_sheet({0, 0, -4}, {4, 3.6, 4});
    ramp.add_sheet({4, 3.6, -4}, {9, 3.6, 4});
    porch.add_sheet({-8, 0, -4}, {0, 0, 4});
    porch.add_box({-3, 2.05, -4}, {-0.7, 2.25, 4});
    whole.add(ramp.scene.triangles);
    whole.add(porch.scene.triangles);
    const std::array parts{part_of(ramp), part_of(porch)};
    const blob::File file = file_of(
        merge::merge(std::array{merge::Placement{.source = parts.data()}, merge::Placement{.source = &parts[1]}}, {}));

    // The roof is within the checked part of the body from x = 0.56 on, which is 1.26 m from its edge.
    CHECK(connects(file.layer(), 1.1, {-5, 0, 0}, {6.5, 3.6, 0}));
    CHECK_FALSE(connects(file.layer(), 1.4, {-5, 0, 0}, {6.5, 3.6, 0}));
    for (const double radius : {1.1, 1.4, 2.0}) CHECK(cramped(file.layer(), radius, whole).empty());
}

TEST_CASE("hazards do not depend on the order of the triangles") {
    Level level = hillside(3);
    const auto bytes = [&] { return blob::write({.layers = part_of(level).layers}); };
    const std::string before = bytes();
    std::ranges::reverse(level.scene.triangles);
    for (Triangle& triangle : level.scene.triangles)
        std::rotate(triangle.begin(), triangle.begin() + 1, triangle.end());
    CHECK((bytes() == before));
}

}  // namespace navbake::test
