#pragma once

#include "agents/corridor/route.hpp"

namespace navbake::agents {

/// The links of a layer by the region that they end in.
class Arrivals {
public:
    explicit Arrivals(const Layer& layer, std::pmr::memory_resource* memory = nullptr);

    void for_each(RegionId region, runtime::Callback<const format::StoredJoin&> visit) const;

private:
    const Layer* layer_;
    /// A live layer has its own.
    format::Storage<const format::StoredJoin*> links_;
};

/// One search on the ground for all agents with the same goal: A* backwards from the goal, towards the box that they
/// stand in. It holds the way on from every polygon that it has reached, and can go on for an agent that comes later.
class GoalTree {
public:
    /// `room` is the most polygons that it reaches.
    GoalTree(std::size_t room, std::pmr::memory_resource* memory);

    void begin(const Navigation& navigation, const Place& goal, const Box& starts);
    /// Expands at most `budget` polygons. False once there are none left.
    bool grow(const Navigation& navigation, const Arrivals& arrivals, std::uint32_t budget);
    /// False if it has not reached that place.
    bool read(const Place& start, Route& route) const;

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Node {
        Leg leg;
        /// The first bend on the way to the goal, and the cost from there on.
        Vec3 bend;
        double cost = 0;
        /// The corners that bound what the bend sees of this polygon.
        Edge sight;
        std::uint32_t parent = kNone;
    };

    void expand(const Navigation& navigation, const Arrivals& arrivals, std::uint32_t index);
    /// `cost` is that from `entry`, the point of the node's exit that is nearest to the goal.
    void offer(const Node& node, Vec3 entry, double cost);

    runtime::OpenList open_;
    format::Storage<Node> nodes_;
    Box starts_;
    double lowest_cost_ = 1;
};

}  // namespace navbake::agents
