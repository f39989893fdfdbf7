#pragma once
// What a game says about an agent, and what it is told. Points are in metres and in the input's axes.

#include "runtime/crossings.hpp"

namespace navbake::agents {

/// No id is given twice.
enum class AgentId : std::uint64_t { none };

struct AgentSettings {
    /// Metres. Unset: the layer's. A larger one keeps that much from the walls too, on a layer of its own.
    std::optional<double> radius;
    /// Metres a second; on the ground, as seen from above.
    double speed = 3.5;
    /// Metres a second squared. Unset: to full speed in a quarter of a second. An agent brakes harder only where it
    /// would otherwise touch a wall or another agent.
    std::optional<double> acceleration;
    /// Degrees a second. With a limit the agent moves only along its heading, and turns on the spot if it must.
    std::optional<double> turn_rate;
    /// Agents of a lower priority do most of the avoiding, and make way.
    std::uint8_t priority = 0;
    /// Which of the crowd's filters it goes by.
    std::uint8_t filter = 0;
    /// Otherwise it stops at each link until the game calls `Crowd::finish_link`.
    bool crosses_links = false;
    /// Otherwise it passes through other agents, and they through it.
    bool is_solid = true;
};

enum class AgentState : std::uint8_t {
    /// It has no target, and only makes way.
    idle,
    /// It has no way on yet, and waits for its search.
    searching,
    moving,
    /// It waits for the game to take it over a link.
    at_link,
    /// It crosses a link by itself.
    on_link,
    /// It is on its target, or beside others that have arrived on the same one.
    arrived,
    /// It is as near as it can get to a target that it cannot reach. It goes on if a way opens.
    no_path,
    /// The navigable space round it is gone. It goes on if that comes back.
    off_mesh,
};

[[nodiscard]] NAVBAKE_API const char* name_of(AgentState state);

struct AgentView {
    AgentState state = AgentState::idle;
    Vec3 position, velocity;
    /// A unit vector: where it last moved or turned to. Zero before that.
    Vec3 heading;
    /// Where it steers: the next bend, link or end of its corridor.
    Vec3 corner;
    /// Roughly the metres that it still has to go.
    double remaining = 0;
    /// Only at a link or on it. The name lasts until the crowd uses another layer.
    std::optional<runtime::PathLink> link;
};

}  // namespace navbake::agents
