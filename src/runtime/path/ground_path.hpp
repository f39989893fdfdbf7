#pragma once

#include "format/detail_mesh.hpp"
#include "runtime/filter.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {

/// The portal by which a step enters its polygon.
[[nodiscard]] NAVBAKE_API Edge portal_into(const Layer& layer, const Step& before, const Step& step);

/// Turns a corridor of polygons into a taut line that stays on the floor.
class NAVBAKE_API GroundPath {
public:
    /// `room` is the longest corridor, in polygons.
    GroundPath(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) { layer_ = &layer; }

    /// Appends the points from the corridor's first one to `goal`: one at each bend, wherever the slope changes, and at
    /// both ends of each jump. Leaves an improved corridor in place. Returns false if it runs out of room.
    bool pull(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points);
    /// The same for a corridor that is known to be the best. Only the points where it refracts or jumps may move.
    bool pull_within(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points);

    /// Appends the points after `from` of a straight run over the corridor's polygons.
    void follow_floor(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points);

private:
    /// The run from one bend to the next crosses the steps from the first one's `step` up to, but without, the
    /// second's.
    struct Bend {
        Vec3 point;
        std::size_t step;
        /// An end of the path or of a jump, or a point where the path refracts.
        bool is_fixed = false;
    };

    void find_bends(std::span<const Step> corridor, Vec3 goal);
    void funnel(std::span<const Step> corridor, const Bend& from, const Bend& to);
    bool cut_corners(Corridor& corridor, const Filter& filter);
    bool append_points(std::span<const Step> corridor, Buffer<Vec3>& points);
    // These are in ground_crossings.cpp.
    [[nodiscard]] double cost_of_bends(std::span<const Step> corridor, const Filter& filter) const;
    void move_crossings(Corridor& corridor, const Filter& filter, double share);
    void settle_crossings(Corridor& corridor, Vec3 goal, const Filter& filter);

    const Layer* layer_;
    Buffer<HeightSample> samples_;
    Buffer<Bend> bends_;
    Corridor better_;
};

}  // namespace navbake::runtime
