#pragma once

#include "runtime/corridor.hpp"

namespace navbake::runtime {

/// Turns a corridor of polygons into a taut line that stays on the floor.
class GroundPath {
public:
    explicit GroundPath(const Layer& layer);

    /// Appends the points from the corridor's first one to `goal`: one at each bend, wherever the slope changes, and at
    /// both ends of each jump. Returns false if it runs out of room.
    bool pull(std::span<const Step> corridor, Vec3 goal, Buffer<Vec3>& points);

private:
    struct Sample {
        double along, height;
    };

    void pull_stretch(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points);
    void follow_floor(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points);

    const Layer* layer_;
    Buffer<Sample> samples_;
};

}  // namespace navbake::runtime
