#pragma once

#include "agents/agent.hpp"
#include "world/snapshot.hpp"

namespace navbake::agents {

struct CrowdSettings {
    /// The search nodes that all agents together expand in one step. More finds paths sooner, and makes steps less
    /// even.
    std::uint32_t budget = 4096;
    /// The most nodes of one search. An agent whose search needs more has `no_path`.
    std::size_t nodes = 131072;
    /// The most regions of one path.
    std::size_t path_room = 4096;
    /// The polygons, or the corners in flight, that each agent keeps, at 64 bytes each. Near the end of those it
    /// searches for the rest.
    std::size_t corridor_room = 128;
    /// Each filter has search memory of its own.
    std::size_t filters = 1;
    /// Into how many tasks a step is split for a game's threads.
    std::size_t tasks = 16;
    /// Seconds that agents look ahead. More is smoother in the open, and slower in a crowd.
    double horizon = 1.2;
    /// Seconds for which an agent bears being blocked by one that rests or comes the other way. Then the two may
    /// overlap a little to pass. Unset: 2 on the ground, and for ever in flight.
    std::optional<double> patience;
    /// Null for `operator new`, which the layers of wider agents use in any case. It must outlive the crowd.
    std::pmr::memory_resource* memory = nullptr;
};

/// Agents that find their paths and avoid each other, on the ground or in flight. On a waypoint graph they walk the
/// surface under it. Points are in metres and in the input's axes.
///
/// One thread at a time calls it. It throws nothing, and a step allocates nothing. The same calls give the same motion.
/// A call with an id that is not in the crowd, or with a number that is not finite, does nothing and answers false.
class NAVBAKE_API Crowd {
public:
    using Task = runtime::Callback<std::size_t>;
    /// Calls the task once for each index below the count, on any threads, and returns when all are done.
    using TaskRunner = runtime::Callback<std::size_t, Task>;

    explicit Crowd(const world::Snapshot& snapshot, const CrowdSettings& settings = {});
    /// The layer must last until the crowd ends or uses another.
    explicit Crowd(const format::Layer& layer, const CrowdSettings& settings = {});
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    // ---- The world

    /// Turns to a later snapshot of the same world; one that has not changed costs nothing. Corridors are checked and
    /// mended, and agents that an edit has covered move out to the nearest navigable point.
    void use(const world::Snapshot& snapshot);
    /// The same for an overlay of the first layer, or for that layer again.
    void use(const format::Layer& layer);

    /// For closing doors and setting costs. The next step checks all corridors, so call it only to change something.
    /// `index` is below `CrowdSettings::filters`.
    [[nodiscard]] runtime::Filter& edit_filter(std::size_t index = 0);
    [[nodiscard]] const runtime::Filter& filter(std::size_t index = 0) const;

    // ---- Agents

    /// None if `position` is off the mesh, or a setting is out of its range.
    [[nodiscard]] AgentId add(Vec3 position, const AgentSettings& settings = {});
    bool remove(AgentId agent);
    /// False, and no change, also if a larger radius has no room where the agent stands.
    bool configure(AgentId agent, const AgentSettings& settings);

    /// It may be called every step: a target that moves a little takes no search.
    bool set_target(AgentId agent, Vec3 target);
    bool stop(AgentId agent);
    /// Moves the agent at once, sliding along walls, as physics or an animation would. It keeps its corridor.
    bool push(AgentId agent, Vec3 to);
    /// Puts the agent anywhere on the mesh, also off a link. It keeps its target.
    bool teleport(AgentId agent, Vec3 position);
    /// Says that an agent at a link, or on it, has crossed.
    bool finish_link(AgentId agent);

    [[nodiscard]] std::optional<AgentView> view(AgentId agent) const;
    [[nodiscard]] std::optional<AgentSettings> settings_of(AgentId agent) const;
    /// The layer that the agent moves in, until the crowd uses another; null for an unknown id.
    [[nodiscard]] const format::Layer* layer_of(AgentId agent) const;

    // ---- Time

    /// More than a tenth of a second is taken in equal parts, of which each has the budget.
    void step(double seconds);
    /// The same motion, with the agents spread over a game's threads.
    void step(double seconds, TaskRunner run);

    /// How many searches have begun since the crowd was made.
    [[nodiscard]] std::size_t searches() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace navbake::agents
