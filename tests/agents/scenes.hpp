#pragma once
// The classic scenes of crowds, and measures that share nothing with the code that moves them. The benchmark uses both.

#include <vector>

#include "geometry/triangle.hpp"

namespace navbake::test {

struct Trip {
    Vec3 from, to;
};

/// Solid boxes on a floor whose top is at a height of zero.
struct CrowdScene {
    std::vector<Box> solids;
    std::vector<Trip> trips;

    [[nodiscard]] std::vector<Triangle> triangles() const;
};

/// Each agent crosses to the opposite side.
[[nodiscard]] CrowdScene circle_scene(int agents, double radius);
/// Two blocks of agents, five abreast, swap the ends of a corridor that is eight wide.
[[nodiscard]] CrowdScene streams_scene(int agents, double radius);
/// A block of agents passes a door that is two wide, and forms again behind it.
[[nodiscard]] CrowdScene door_scene(int agents, double radius);

struct Overlaps {
    /// Those that overlap by more than a hundredth of the radius.
    std::size_t pairs = 0;
    /// Metres.
    double deepest = 0;

    /// Agents are spheres, or with a `height` upright cylinders.
    void add(std::vector<Vec3> positions, double radius, double height = 0);
};

}  // namespace navbake::test
