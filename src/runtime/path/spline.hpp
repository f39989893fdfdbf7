#pragma once

#include "runtime/path/ground_path.hpp"
#include "runtime/spatial/probe.hpp"

namespace navbake::runtime {

/// Rounds a taut path with cubic curves through its bends. A taut path already touches the walls, so the curves swing
/// wide of each bend, and each is traced: one that would meet a wall or a costlier area is flattened until it does not.
class NAVBAKE_API Spline {
public:
    /// `room` is the most points of a path.
    Spline(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) { layer_ = &layer; }

    /// Replaces `points` by samples of the curves. Jumps stay straight. If room runs out, `points` is left as it was.
    void smooth(Buffer<Vec3>& points, Probe& probe, GroundPath& ground, const Filter& filter);

private:
    struct Knot {
        /// Its index among the path's points.
        std::size_t index;
        Place place;
        Vec3 tangent;
        bool is_placed;
    };

    void find_knots(std::span<const Vec3> points);
    [[nodiscard]] Vec3 heading(Vec3 from, Vec3 to) const;

    const Layer* layer_;
    Buffer<Knot> knots_;
    Buffer<Vec3> curve_;
};

}  // namespace navbake::runtime
