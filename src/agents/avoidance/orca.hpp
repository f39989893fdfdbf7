#pragma once

#include "agents/avoidance/body.hpp"
#include "geometry/polygon.hpp"

namespace navbake::agents {

/// The most neighbours that an agent heeds: a few more than can touch it.
constexpr std::size_t kGroundNeighbours = 7, kFlightNeighbours = 14;
/// The most walls that it heeds in one step.
constexpr std::size_t kMostWalls = 3;

/// The velocities that an agent may choose from in one step, as half-spaces of two kinds.
///
/// Hard ones keep it out of walls, and let it close half of the gap to each neighbour, so that no two overlap (Zhou,
/// Wang, Bandyopadhyay and Schwager, 2017). Standing still meets them all. Soft ones look ahead: they are those of
/// optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), and give way in a dense crowd.
class VelocityLimits {
public:
    VelocityLimits(double speed, double seconds, bool is_flat)
        : speed_(speed), per_second_(1 / seconds), is_flat_(is_flat) {}

    /// `body` is the agent's own.
    void add_neighbour(const Body& body, const Neighbour& neighbour);
    /// `normal` points away from a wall that the agent may come `room` metres nearer to.
    void add_wall(Vec3 normal, double room);

    /// The velocity nearest to `wish` within all limits.
    [[nodiscard]] Vec3 best(Vec3 wish);
    /// The same within the hard ones.
    [[nodiscard]] Vec3 nearest_safe(Vec3 velocity) const;
    /// `velocity`, slowed until it is within the hard ones.
    [[nodiscard]] Vec3 slowed_to_safe(Vec3 velocity) const;

private:
    static constexpr std::size_t kFirstSoft = kMostWalls + kFlightNeighbours;

    [[nodiscard]] std::span<const Plane> up_to(std::size_t end) const { return {planes_ + first_hard_, planes_ + end}; }

    /// Hard ones are added downwards from `kFirstSoft`, and soft ones upwards. The union spares clearing them.
    union {
        Plane planes_[kFirstSoft + kFlightNeighbours];
    };
    std::size_t first_hard_ = kFirstSoft, end_ = kFirstSoft;
    double speed_, per_second_;
    bool is_flat_;
};

}  // namespace navbake::agents
