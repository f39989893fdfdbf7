#pragma once

#include "agents/crowd.hpp"

namespace navbake::agents {

/// An agent's place in a formation, in metres from the middle of its front.
struct Slot {
    AgentId agent = AgentId::none;
    double right = 0;
    /// Only in flight.
    double up = 0;
    /// Not below zero.
    double behind = 0;
};

/// Rows of `columns` agents, `spacing` apart. Each agent gets a slot near where it stands when the rows face `target`.
[[nodiscard]] NAVBAKE_API std::vector<Slot> slots_in_rows(const Crowd& crowd, std::span<const AgentId> agents,
                                                          Vec3 target, std::size_t columns, double spacing);

/// Agents of a crowd that follow one path and keep their places. An unseen scout walks the path a little ahead and
/// measures the room beside it. The rows shift and narrow to fit that, and spread again behind a doorway.
///
/// It goes at the pace of its slowest agent, and slows for any that falls behind. It sets the agents' targets, which
/// they keep when it ends. Only making one allocates.
class NAVBAKE_API Formation {
public:
    /// The crowd must outlive it, and stay where it is. Agents that leave the crowd are passed over.
    Formation(Crowd& crowd, std::span<const Slot> slots, std::pmr::memory_resource* memory = nullptr);
    Formation(const Formation&) = delete;
    Formation& operator=(const Formation&) = delete;
    ~Formation();

    /// Where the middle of its front is to stand. False if the point is not finite, or no agent is on the mesh.
    bool set_target(Vec3 target);
    /// Call it before each step of the crowd, with the same time.
    void update(double seconds);

    /// `moving` until the front is at the end of the path, and then the state of the scout.
    [[nodiscard]] AgentState state() const;

private:
    /// Metres to the left and right, or below and above.
    struct Span {
        double low = 0, high = 0;
    };

    /// A point of the scout's trail, in layer space.
    struct Sample {
        Vec3 point, forward;
        /// Metres along the trail.
        double along = 0;
        /// The room that is free.
        Span across, vertical;
        bool ends_link = false;
    };

    bool send_scout(Vec3 target);
    void extend_trail(const AgentView& scout);
    void add_sample(Vec3 point, Vec3 forward, double along);
    [[nodiscard]] double pace() const;
    [[nodiscard]] Vec3 point_of(const Slot& slot);
    [[nodiscard]] Vec3 cast(Vec3 from, Vec3 way);

    Crowd& crowd_;
    format::Storage<Slot> slots_;
    /// What the slots take up.
    Span across_, vertical_;
    double depth_ = 0;

    AgentId scout_ = AgentId::none;
    AgentSettings scout_settings_;
    /// Metres: between samples, and by which the scout leads.
    double spacing_ = 0, lead_ = 0;
    format::Storage<Sample> trail_;
    bool has_crossed_link_ = false;
    /// Metres along the trail.
    double front_ = 0;

    const format::Layer* layer_ = nullptr;
    std::optional<runtime::Probe> probe_;
};

}  // namespace navbake::agents
