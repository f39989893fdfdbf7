#pragma once
// The source triangles as they appear in an upright section along one line on the ground.

#include "annotate/barriers/stages.hpp"

namespace navbake::annotate {

/// Where a triangle meets the section. `start` and `end` are metres along the line, and `start` is the lesser.
struct SectionEdge {
    double start = 0, end = 0;
    double start_y = 0, end_y = 0;
    /// Of the triangle's unit normal.
    double normal_y = 0;
    bool is_blocked = false;

    friend auto operator<=>(const SectionEdge&, const SectionEdge&) = default;

    [[nodiscard]] double y_at(double along) const {
        return end > start ? std::lerp(start_y, end_y, std::clamp((along - start) / (end - start), 0.0, 1.0)) : start_y;
    }
    /// In degrees.
    [[nodiscard]] double slope() const;
};

/// Something over the floor that is too high to step on. `bottom` and `top` are heights above that floor.
struct Obstruction {
    double bottom = 0, top = 0;
    double along = 0, floor_y = 0;
    bool is_blocked = false;

    friend auto operator<=>(const Obstruction&, const Obstruction&) = default;
};

struct Profile {
    /// What an agent would walk on, however steep, in order. There is a gap where one ends before the next starts.
    std::vector<SectionEdge> floor;
    /// The lowest first.
    std::vector<Obstruction> obstructions;

    /// The highest floor between two distances along the line. A gap is as high as its higher side.
    [[nodiscard]] double highest_floor(double start, double end) const;
};

/// Follows the floor from under `from` towards `to`. It goes down a face of any height as far as the level of `to`, and
/// takes what is deeper for a gap.
[[nodiscard]] Profile profile_between(const Agent& agent, const Nearby& nearby, Vec3 from, Vec3 to);

}  // namespace navbake::annotate
