// Stairs and ramps are no obstacle, and everything else of their height still is.

#include <numbers>

#include "kit/catch.hpp"
#include "level.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

const std::array kAgents{
    Agent{.radius = 0.3, .height = 1.8, .climb = 0.2}, Agent{.radius = 0.5, .climb = 0.3},
    Agent{.radius = 0.6, .climb = 0.25, .cell = 0.2},  Agent{.radius = 1, .height = 2.5, .climb = 0.3},
    Agent{.radius = 2, .height = 4, .climb = 0.5},     Agent{.radius = 1.5, .height = 1, .climb = 0.2}};

/// Two landings, for a slope between x = 0 and `top`, which has the half width in z.
Level landings(const Agent& agent, Vec3 top) {
    Level level;
    level.settings.agent = agent;
    const double size = 2 * agent.radius + 3;
    level.add_sheet({-size, 0, -size}, {top.x + size, 0, size});
    level.add_box({top.x, 0, -top.z}, top + Vec3{size, 0, 0});
    return level;
}

/// Whether the agent gets from one landing to the other. The surface must be safe either way.
bool is_climbed(Level level, Vec3 top, const Transform& place) {
    level.move(place);
    const Baked baked(level);
    baked.require_safe(200);
    CHECK(baked.fault() == kNoFault);
    const Vec3 aside{level.settings.agent.radius + 1.5, 0, 0};
    return baked.connects(place(-aside), place(Vec3{top.x, top.y, 0} + aside));
}

double tan_of(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

}  // namespace

TEST_CASE("ordinary stairs with half a cell to spare are open, whichever way they face") {
    for (unsigned seed = 0; seed < 90; ++seed) {
        Random random(seed);
        const Agent& agent = kAgents[seed % kAgents.size()];
        const double rise = random.between(0.14, 0.2), run = random.between(0.25, 0.32);
        const bool has_walls = random.between(0, 2) < 1;
        CAPTURE(seed, rise, run, has_walls);
        const Vec3 top{14 * run, 14 * rise, agent.radius + agent.cell / 4 + 0.001};
        Level level = landings(agent, top);
        level.add_stairs({0, 0, -top.z}, top, 14);
        if (has_walls) {
            level.add_box({0, 0, top.z}, {top.x, 9, top.z + 0.2});
            level.add_quad({0, 0, -top.z}, {0, 9, -top.z}, {top.x, 9, -top.z}, {top.x, 0, -top.z});
        }
        CHECK(is_climbed(level, top, random.place()));
    }
}

TEST_CASE("a ramp is open up to the slope, however wide the agent and however low its climb") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Agent agent = kAgents[seed % kAgents.size()];
        agent.climb *= double(seed / kAgents.size() % 2);
        // The floor goes on under this ramp, which may therefore rise by the height within the radius at most.
        const double steepest = std::atan(agent.height / agent.radius) * 180 / std::numbers::pi;
        const double degrees = std::min(random.between(5, 65), steepest);
        agent.slope = std::array{degrees, degrees + 5, 89.9}[seed / kAgents.size() % 3];
        CAPTURE(seed, degrees);
        const Vec3 top{4, 4 * tan_of(degrees), agent.radius + agent.cell / 4 + 0.001};
        Level level = landings(agent, top);
        level.add_sheet({0, 0, -top.z}, top);
        CHECK(is_climbed(level, top, random.place()));
    }
}

TEST_CASE("a fence across a ramp blocks it once it is well above the climb") {
    for (unsigned seed = 0; seed < 48; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Agent& agent = kAgents[seed % kAgents.size()];
        const bool is_low = seed / kAgents.size() % 2 == 0;
        const Vec3 top{8, random.between(1, 4), agent.radius + 1};
        const double x = random.between(0, top.x), y = top.y * x / top.x + agent.climb + (is_low ? -0.1 : 0.26);
        Level level = landings(agent, top);
        level.add_sheet({0, 0, -top.z}, top);
        level.add_quad({x, 0, -20}, {x, y, -20}, {x, y, 20}, {x, 0, 20});
        CHECK(is_climbed(level, top, random.place()) == is_low);
    }
}

TEST_CASE("stairs that are much steeper than the slope stay closed to a wide agent") {
    const Vec3 top{1.5, 3, 3};
    Level level = landings({.radius = 1, .height = 3, .climb = 0.3}, top);
    level.add_stairs({0, 0, -top.z}, top, 15);
    CHECK_FALSE(is_climbed(level, top, placement(GENERATE(0, 33), {})));
}

TEST_CASE("a low crate, a post and a beam keep the radius from a wide agent") {
    const Box thing =
        GENERATE(Box{{0, 0, 0}, {1, 0.9, 1}}, Box{{0, 0, 0}, {0.01, 0.9, 0.01}}, Box{{0, 1, 0}, {0.01, 1.1, 3}});
    Level level;
    level.settings.agent = {.radius = 2, .height = 4, .climb = 0.5, .ledge_margin = GENERATE(0.0, 2.0)};
    level.add_sheet({-8, 0, -8}, {8, 0, 8});
    const Baked open(level);
    level.add_box(thing.lo, thing.hi);
    const Baked baked(level);
    baked.require_safe();
    CHECK(baked.floors_at(-1.97, 0).empty());
    CHECK(open.fault_against(level.scene.triangles) != kNoFault);
}

TEST_CASE("a coarse cell and a steep slope do not raise the climb") {
    const double rise = GENERATE(0.1, 0.15, 0.3);
    Level level;
    level.settings.agent = {.radius = 0.4, .height = 1.8, .climb = 0.1, .slope = 60, .cell = 1};
    level.add_sheet({-6, 0, -3}, {6, 0, 3});
    level.add_box({0.1, 0, -3}, {6, rise, 3});
    const Baked baked(level);
    CHECK(baked.connects({-3, 0, 0}, {3, rise, 0}) == (rise == 0.1));
    CHECK(baked.fault() == kNoFault);
}
