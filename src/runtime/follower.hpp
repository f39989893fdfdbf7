#pragma once

#include "runtime/query.hpp"

namespace navbake::runtime {

struct FollowSettings {
    /// Metres that the target may move before a new search starts. Less follows more closely and searches more.
    double tolerance = 1;
    /// Metres ahead at which a new path joins the current one. An agent that gets there first waits for the search.
    double lead = 2;
    /// Nodes expanded in each update.
    std::uint32_t budget = 256;
    PathOptions path;
};

/// Leads an agent to a target that moves. While the agent keeps going, a sliced search runs from a point ahead of it,
/// and the result is spliced on there. It allocates only when it is made.
class NAVBAKE_API Follower {
public:
    static constexpr std::size_t kDefaultRoom = 1024;

    /// `room` is the most points of a path; the agent walks a longer one in several goes.
    explicit Follower(Vec3 position, const FollowSettings& settings = {}, std::size_t room = kDefaultRoom,
                      std::pmr::memory_resource* memory = nullptr);

    /// Searches a little, then moves the agent by up to `distance`. Returns `searching`, or how the last search ended.
    /// While it is `searching`, `query` must not look for anything else, and must be passed again.
    Status update(Query& query, Vec3 target, double distance);

    /// Puts the agent somewhere and forgets its path. Call it after the query's layer or filter has changed, too.
    void reset(Vec3 position);

    [[nodiscard]] Vec3 position() const { return points_[0]; }
    /// From the agent's position on.
    [[nodiscard]] std::span<const Vec3> path() const { return points_.all(); }

private:
    void cut_path_ahead(const Query& query);
    void walk(double distance);

    FollowSettings settings_;
    Buffer<Vec3> points_;
    /// Where the target was when the last search began.
    std::optional<Vec3> aim_;
    Status status_ = Status::no_path;
};

}  // namespace navbake::runtime
