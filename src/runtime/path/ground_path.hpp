#pragma once

#include "format/detail_mesh.hpp"
#include "runtime/filter.hpp"

namespace navbake::runtime {

/// Turns a corridor of polygons into a taut line that stays on the floor.
class GroundPath {
public:
    /// `room` is the longest corridor, in polygons.
    GroundPath(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) { layer_ = &layer; }

    /// Appends the points from the corridor's first one to `goal`: one at each bend, wherever the slope changes, and at
    /// both ends of each jump. Leaves an improved corridor in place. Returns false if it runs out of room.
    bool pull(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points);

    /// Appends the points after `from` of a straight run over the corridor's polygons.
    void follow_floor(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points);

private:
    /// The run from one bend to the next crosses the steps from the first one's `step` up to, but without, the
    /// second's.
    struct Bend {
        Vec3 point;
        std::size_t step;
        /// An end of the path or of a jump.
        bool is_fixed = false;
    };

    void find_bends(std::span<const Step> corridor, Vec3 goal);
    void funnel(std::span<const Step> corridor, const Bend& from, const Bend& to);
    bool cut_corners(Corridor& corridor, const Filter& filter);

    const Layer* layer_;
    Buffer<HeightSample> samples_;
    Buffer<Bend> bends_;
    Corridor better_;
};

}  // namespace navbake::runtime
