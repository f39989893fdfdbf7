#pragma once

#include "agents/formation.hpp"
#include "agents/scenes.hpp"
#include "kit/catch.hpp"
#include "world/ground_kit.hpp"

namespace navbake::test {

using agents::AgentId, agents::AgentSettings, agents::AgentState, agents::AgentView;

constexpr double kTick = 0.05;

/// A world of one part, and a crowd in it.
class Stage {
public:
    explicit Stage(const std::shared_ptr<const format::Blob>& blob, const agents::CrowdSettings& settings = {})
        : world(blob->layers.front()), part(world.add(blob).id), crowd(updated(), settings) {}

    AgentId send(Vec3 from, Vec3 to, const AgentSettings& settings = {}) {
        ids.push_back(crowd.add(from, settings));
        REQUIRE(crowd.set_target(ids.back(), to));
        return ids.back();
    }

    void publish() { crowd.use(updated()); }

    [[nodiscard]] AgentView view(AgentId agent) const { return *crowd.view(agent); }

    [[nodiscard]] std::vector<Vec3> positions() const {
        std::vector<Vec3> all(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i) all[i] = view(ids[i]).position;
        return all;
    }

    [[nodiscard]] bool are_all(AgentState state) const {
        return std::ranges::all_of(ids, [&](AgentId agent) { return view(agent).state == state; });
    }

    /// Steps until all agents are in that state, and returns how long that took. It fails after `limit` seconds.
    template <class Watch>
    double run_until(AgentState state, double limit, Watch&& watch) {
        double time = 0;
        do {
            crowd.step(kTick);
            time += kTick;
            watch();
        } while (!are_all(state) && time < limit);
        REQUIRE(are_all(state));
        return time;
    }

    double run_until(AgentState state, double limit) {
        return run_until(state, limit, [] {});
    }

    world::World world;
    world::Id part;
    agents::Crowd crowd;
    std::vector<AgentId> ids;

private:
    world::Snapshot updated() {
        world.update();
        return world.snapshot();
    }
};

/// How near a point is to the solids that stand on the floor, seen from above.
inline double clearance(std::span<const Box> solids, Vec3 point) {
    double nearest = kHuge;
    for (const Box& solid : solids) {
        if (solid.hi.y > 0) nearest = std::min(nearest, flat_distance(solid.clamp(point), point));
    }
    return nearest;
}

/// What guarantee 2 allows.
constexpr double kClearanceSlack = 0.02;

/// A floor of 30 by 20 m, parted at x = 0 by a wall with a doorway 1.4 m wide at z = 0 and one 4 m wide at z = 7.
inline std::vector<Box> two_rooms() {
    return {{{-15, -1, -10}, {15, 0, 10}},
            {{-0.2, 0, -10}, {0.2, 3, -0.7}},
            {{-0.2, 0, 0.7}, {0.2, 3, 5}},
            {{-0.2, 0, 9}, {0.2, 3, 10}}};
}

}  // namespace navbake::test
