#include <random>

#include "kit/catch.hpp"
#include "level.hpp"
#include "runtime/query.hpp"

namespace navbake::test {
namespace {

/// A hall of pillars, which long walls turn into one winding way, and an island beside it.
Level winding_hall() {
    Level level;
    level.settings.agent.cell = 0.6;
    level.add_sheet({0, 0, 0}, {200, 0, 200});
    level.add_sheet({-30, 0, 0}, {-10, 0, 20});
    for (int x = 3; x < 200; x += 6) {
        for (int z = 3; z < 200; z += 6) {
            const Vec3 corner{x + z % 7 / 7.0, 0, z + x % 5 / 5.0};
            level.add_box(corner, corner + Vec3{1, 3, 1});
        }
    }
    for (int wall = 1; wall < 5; ++wall) {
        const double start = wall % 2 == 0 ? 0 : 20;
        level.add_box({start, 0, wall * 42.0}, {start + 180, 3, wall * 42.0 + 0.5});
    }
    return level;
}

struct Effort {
    double length = 0;
    int nodes = 0;
};

Effort search(runtime::Query& query, Vec3 from, Vec3 to) {
    Effort effort;
    query.begin_path(from, to);
    runtime::Path path;
    while ((path = query.continue_path(1)).status == runtime::Status::searching) ++effort.nodes;
    REQUIRE(path.status == runtime::Status::ok);
    effort.length = path.length;
    return effort;
}

}  // namespace

TEST_CASE("landmarks spare a large level most of the search, and keep its paths the shortest") {
    Level level = winding_hall();
    const bool has_lift = GENERATE(false, true);
    if (has_lift)
        level.scene.links.push_back({.name = "lift", .from = {100, 0, 79.5}, .to = {100, 0, 91.5}, .two_way = false});
    const Baked baked(level);
    REQUIRE(baked.layer().landmark_step > 0);
    format::Layer bare = baked.layer();
    bare.landmark_step = 0;

    runtime::Query guided(baked.layer()), unguided(bare);
    std::mt19937 random(1);
    const auto somewhere = [&] { return Vec3{1.0 + random() % 198, 0, 1.0 + random() % 198}; };
    Effort with, without;
    for (int pair = 0; pair < 100; ++pair) {
        const Vec3 from = somewhere(), to = somewhere();
        const Effort a = search(guided, from, to), b = search(unguided, from, to);
        CHECK(a.length == Approx(b.length).epsilon(1e-6));
        with = {with.length + a.length, with.nodes + a.nodes};
        without = {without.length + b.length, without.nodes + b.nodes};
    }

    CHECK(with.nodes < without.nodes / 2);
    CHECK(search(guided, {-28, 0, 2}, {-12, 0, 2}).length == Approx(16));
}

TEST_CASE("a small level has no landmarks") { CHECK(Baked(clutter(1)).layer().landmark_step == 0); }

}  // namespace navbake::test
