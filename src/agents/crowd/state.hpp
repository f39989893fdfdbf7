#pragma once

#include "agents/crowd/motion.hpp"
#include "agents/search/planner.hpp"

namespace navbake::agents {

/// The members of a crowd, and the step that moves them.
class Crowd::State {
public:
    State(std::optional<world::Snapshot> snapshot, const Layer& layer, const CrowdSettings& crowd_settings);

    /// Null for an id that is not in the crowd.
    [[nodiscard]] Member* find(AgentId agent);
    /// Takes a vacant slot, whose member the caller then sets up.
    [[nodiscard]] AgentId occupy(const Space& space);
    void vacate(AgentId agent);

    /// `task` picks the scratch memory.
    [[nodiscard]] Navigation navigation_of(const Member& member, std::size_t task = 0);

    void use(std::optional<world::Snapshot> snapshot, const Layer& layer);
    void step(double seconds, TaskRunner run);

    const CrowdSettings settings;
    Spaces spaces;
    Planner planner;
    bool has_edited_filter = false;

private:
    static constexpr std::uint32_t kNoBody = UINT32_MAX;

    /// Notes what each member shows to the others, and what it asks of the planner.
    void gather(const StepContext& context);

    format::Storage<Member> members_;
    format::Storage<std::uint32_t> vacant_;
    /// One for each task.
    format::Storage<runtime::Probe> probes_;

    format::Storage<Body> bodies_;
    /// For each member, an index into `bodies_`.
    format::Storage<std::uint32_t> body_indices_;
    SpatialHash hash_;
};

}  // namespace navbake::agents
