#pragma once
// All that a crowd keeps of one agent. Points are in the space of its layer, unless it says otherwise.

#include "agents/agent.hpp"
#include "agents/avoidance/body.hpp"
#include "agents/corridor/corridor.hpp"
#include "agents/crowd/spaces.hpp"

namespace navbake::agents {

/// Seconds between two attempts to shorten a corridor.
constexpr double kUpkeepPeriod = 0.5;

/// How soon an agent wants a search.
enum class Need : std::uint8_t {
    none,
    /// It has a way, but there may be a better one.
    refresh,
    urgent,
};

/// The link that an agent is at or on. Its corridor already starts where that lands.
struct Crossing {
    Join join;
    /// Where the agent stood, and the two ends.
    Vec3 approach, start, end;
    /// Metres since `approach`.
    double travelled = 0;
    /// Seconds.
    double waited = 0;
};

/// How well an agent gets on.
struct Progress {
    /// Metres to go: the length of its route, less the way made towards each corner since.
    double remaining = 0;
    /// The value of `remaining` that next counts as progress, and the seconds since the last did.
    double milestone = kHuge, stalled = 0;
    /// The share of its speed that it has lately lost, from 0 to 1.
    double frustration = 0;
    /// Seconds of that with someone in its way, less what it has forgotten since.
    double strain = 0;
    /// It has been at the end of its corridor, and is at most on its way back there.
    bool has_arrived = false;

    void restart(double length) {
        milestone += length - remaining;
        remaining = length;
    }
};

/// A bend that is far off changes little from step to step, and finding it takes a pass over every portal before it.
struct FarBend {
    Corner corner;
    /// The corridor as it was then.
    RegionId region = kNoRegion;
    std::size_t legs = 0;
    Vec3 end;
    /// Seconds for which it still serves.
    double lifetime = 0;

    [[nodiscard]] bool serves(const Corridor& corridor) const {
        return lifetime > 0 && region == corridor.place().region && legs == corridor.size() && end == corridor.end();
    }
};

struct Member {
    /// Null while the slot is vacant.
    const Space* space = nullptr;
    AgentState state = AgentState::idle;
    Need need = Need::none;
    /// Its goal's shared search has not found it.
    bool searches_alone = false;
    /// Counts the agents that have had this slot.
    std::uint32_t serial = 0;

    Vec3 position, velocity, heading;
    /// The unit direction that it last wished to go in, or zero.
    Vec3 wish;
    /// As in `Body`.
    Vec3 bearing;
    /// The start of the link that it heads straight for.
    std::optional<Vec3> link_ahead;
    Corridor corridor;
    FarBend far_bend;
    Progress progress;
    std::optional<Rank> inherited;
    /// Seconds that it has lately spent pushing its way back to its target.
    double quarrel = 0;
    /// As in `Body` and `Rank`.
    double contraflow = 0, precedence = 0;
    /// Metres: the gap within which it looks for neighbours.
    double reach = 0;
    /// Seconds until its corridor is next shortened.
    double until_upkeep = 0;

    /// The radius and the acceleration are set.
    AgentSettings settings;
    /// In the input's axes.
    std::optional<Vec3> target;
    /// Metres that the target has moved since the latest search.
    double drift = 0;
    Crossing crossing;

    [[nodiscard]] bool is_on_link() const { return state == AgentState::at_link || state == AgentState::on_link; }
    [[nodiscard]] bool is_resting() const { return state != AgentState::moving && !is_on_link(); }
    void ask(Need search) { need = target ? std::max(need, search) : Need::none; }
};

/// Where an agent's target is on its layer.
[[nodiscard]] std::optional<Place> goal_of(const Member& member);

/// Gives the agent another target: by mending its corridor or by a straight line where it can, and else by asking for
/// a search.
void retarget(Member& member, const Navigation& navigation, Vec3 target);

/// Starts the agent afresh at a place, towards the target that it has.
void seat(Member& member, const Navigation& navigation, const Place& place);

/// Checks the agent against a changed layer or filter, and mends what it can.
void revalidate(Member& member, const Navigation& navigation);

/// Carries the agent's points over into the axes of another space. Its corridor is then due for `revalidate`.
void change_space(Member& member, const Space& space);

}  // namespace navbake::agents
