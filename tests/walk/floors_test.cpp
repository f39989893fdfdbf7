// What counts as floor, how near its edge the surface comes, and how closely it follows.

#include "kit/catch.hpp"
#include "level.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

/// Slabs of `size` with `gap` between them, which fill about 6 m by 4 m and rise along x by `rise` each.
Level slabs(Vec3 size, double gap, double rise = 0) {
    Level level;
    level.settings.agent = {.radius = 0.4, .height = 1.8, .climb = 0.4};
    for (int i = 0; i * (size.x + gap) < 6; ++i) {
        for (int k = 0; k * (size.z + gap) < 4; ++k) {
            const Vec3 corner{i * (size.x + gap), i * rise - size.y, k * (size.z + gap)};
            level.add_box(corner, corner + size);
        }
    }
    return level;
}

/// Two platforms, and a way of this width between them.
Level platforms(double width) {
    Level level;
    level.settings.agent.radius = 0.4;
    level.add_box({-8, -1, -3}, {-3, 0, 3});
    level.add_box({-3, -0.2, -width / 2}, {3, 0, width / 2});
    level.add_box({3, -1, -3}, {8, 0, 3});
    return level;
}

bool is_crossed(Level level, const Transform& place) {
    level.move(place);
    const Baked baked(level);
    baked.require_safe(300);
    CHECK(baked.fault() == kNoFault);
    return baked.connects(place(Vec3{-5.5, 0, 0}), place(Vec3{5.5, 0, 0}));
}

}  // namespace

TEST_CASE("planks and tiles are one floor if their gaps are within the setting") {
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const double gap = random.between(0.03, 0.5), rise = seed % 3 == 0 ? 0.1 : 0;
        Level level = slabs({random.between(0.2, 0.5), 0.05, seed % 2 == 0 ? 4.0 : 0.6}, gap, rise);
        level.settings.agent.gap = gap;
        level.move(random.place());
        const Baked baked(level);
        baked.require_safe(300);
        CHECK(baked.fault() == kNoFault);
        CHECK(baked.layer().component_count == 1);
        CHECK(baked.area() > 4.4 * 2.5);
        CHECK(baked.polygons() <= 2);
    }
}

TEST_CASE("a gap beyond the setting, or with a high far side, stays a ledge") {
    for (unsigned seed = 0; seed < 18; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const double gap = seed % 3 == 1 ? 0.16 : 0.15, rise = seed % 3 == 2 ? 0.5 : 0;
        Level level = slabs({3, 1, 4}, gap, rise);
        level.settings.agent.gap = 0.15;
        level.move(random.place());
        CHECK(Baked(level).layer().component_count == (seed % 3 == 0 ? 1 : 2));
    }
}

TEST_CASE("a gap setting leaves a floor's rim and a passage as they are") {
    Level level = platforms(6);
    level.add_box({-1, 0, 0.48}, {1, 1.2, 3});
    level.add_box({-1, 0, -3}, {1, 1.2, -0.48});
    const Baked plain(level);
    level.settings.agent.gap = 0.4;
    CHECK(Baked(level).area() == Approx(plain.area()));
    CHECK(is_crossed(level, placement(20, {})));
}

TEST_CASE("verify holds a surface to its own gap and ledge margin") {
    Level level = slabs({8, 1, 4}, 0);
    level.settings.agent.ledge_margin = 1;
    const Baked solid(level);
    CHECK(mentions(solid.fault_against(slabs({2, 1, 4}, 0.6).scene.triangles), "no floor"));
    CHECK(mentions(solid.fault_against(slabs({7.5, 1, 4}, 0).scene.triangles), "from a ledge"));
}

TEST_CASE("the bottom of a crack is not the floor that verify measures from") {
    Level level = slabs({0.3, 0.02, 4}, 0.018);
    level.settings.agent = {};
    level.add_sheet({-1, -0.8, -1}, {7, -0.8, 5});
    level.add_box({0, 0, 1.9}, {6, 0.6, 2.1});
    level.move(placement(GENERATE(0, 10, 42), {}));
    CHECK(Baked(level).fault() == kNoFault);
}

TEST_CASE("a beam is open if it has half a cell more than two ledge margins") {
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const double margin = random.between(0.06, 1.2);
        const bool is_wide = seed % 2 == 0;
        Level level = platforms(2 * margin + (is_wide ? 0.151 : -0.08));
        level.settings.agent.ledge_margin = margin;
        CHECK(is_crossed(level, random.place()) == is_wide);
    }
}

TEST_CASE("walls keep the radius, whatever the ledge margin") {
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const bool is_wide = seed % 2 == 0;
        const double half = is_wide ? 0.476 : 0.39, top = random.between(1, 3);
        Level level = platforms(6);
        level.settings.agent.ledge_margin = seed % 4 < 2 ? 0 : 1.5;
        level.add_box({-1, 0, half}, {1, top, 3});
        level.add_box({-1, 0, -3}, {1, top, -half});
        CHECK(is_crossed(level, random.place()) == is_wide);
    }
}

TEST_CASE("a bridged gap gets no jump") {
    Level level = slabs({3, 1, 4}, 0.3);
    level.settings.jump_across = 1;
    CHECK_FALSE(Baked(level).joins(JoinKind::jump_across).empty());
    level.settings.agent.gap = 0.3;
    CHECK(Baked(level).joins(JoinKind::jump_across).empty());
}

TEST_CASE("a level floor is right to 2 cm, away from its steps") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Vec3 half{random.between(1, 4), random.between(0.05, 0.6), random.between(1, 4)};
        Level level;
        level.add_sheet({-10, 0, -10}, {10, 0, 10});
        level.add_box(-flat(half), half);
        const Transform place = random.place();
        level.move(place);
        const Baked baked(level);
        double worst = 0;
        for (int sample = 0; sample < 600; ++sample) {
            const Vec3 p{random.between(-9, 9), 0, random.between(-9, 9)};
            const double outside = std::max(std::abs(p.x) - half.x, std::abs(p.z) - half.z);
            if (std::abs(outside) < 2) continue;
            const Vec3 floor = place(p + Vec3{0, outside < 0 ? half.y : 0, 0});
            worst = std::max(worst, std::abs(baked.floors_at(floor.x, floor.z).at(0) - floor.y));
        }
        CAPTURE(seed);
        CHECK(worst <= 0.02);
    }
}

TEST_CASE("a miniature bakes as the level does at full size") {
    const double scale = GENERATE(1.0 / 8, 1.0 / 512);
    Level level = clutter(GENERATE(1, 2));
    level.settings.agent.climb = 0.4;
    const Baked full(level);
    level.move(Transform::scaling(Vec3::all(scale)));
    Agent& agent = level.settings.agent;
    for (double* length : {&agent.radius, &agent.height, &agent.climb, &agent.cell, &agent.cell_height})
        *length *= scale;
    const Baked small(level);
    CHECK(small.area() / scale / scale == Approx(full.area()));
    CHECK(small.polygons() == full.polygons());
    CHECK(small.layer().bounds.hi.y / scale == Approx(full.layer().bounds.hi.y));
    CHECK(small.fault() == kNoFault);
}
