#pragma once
// The geometry of joins: parts of a stretch, the arc of a jump, and room for wider agents.

#include "format/types.hpp"

#include "geometry/push_macros.h"

namespace navbake::format {

constexpr bool is_jump(JoinKind kind) {
    return kind == JoinKind::jump_down || kind == JoinKind::jump_across || kind == JoinKind::mantle;
}

/// The part of a join between two fractions of its stretch.
[[nodiscard]] NAVBAKE_API Join part_of(Join join, Interval fractions);

/// Splits a join into the longest parts that pass `test(Join)` and that fail it, and calls `visit(Join, passed)` for
/// each in order. A part that passes must pass in every smaller part. The split is exact to `shortest` metres.
template <class Test, class Visit>
void split_by(const Join& join, double shortest, Test&& test, Visit&& visit) {
    const double size = std::max(distance(join.start_a, join.start_b), distance(join.end_a, join.end_b));
    Interval run{0, 0};
    bool run_passed = false;
    const auto bisect = [&](const auto& self, Interval range) -> void {
        const bool passed = test(part_of(join, range));
        if (!passed && (range.leave - range.enter) * size > shortest) {
            const double middle = (range.enter + range.leave) / 2;
            self(self, {range.enter, middle});
            self(self, {middle, range.leave});
            return;
        }
        if (passed != run_passed && run.leave > 0) {
            visit(part_of(join, run), run_passed);
            run.enter = range.enter;
        }
        run.leave = range.leave;
        run_passed = passed;
    };
    bisect(bisect, {0, 1});
    visit(part_of(join, run), run_passed);
}

/// Where the feet pass, from the start of a link to its end.
using Arc = std::array<Vec3, 8>;

/// A jump across is a parabola that rises by a quarter of the gap, as one launched at 45 degrees does. A drop stays
/// level for two radii and three cells, which clears the ledge, and then falls on a parabola; a mantle is the reverse.
/// Any other link is straight.
[[nodiscard]] NAVBAKE_API Arc arc_of(JoinKind kind, Vec3 start, Vec3 end, const Agent& agent);

/// How much more radius than the baked one a jump or a bridge has room for, in metres.
struct JoinClearance {
    /// Each of the two is stored as a byte, in steps of this many metres.
    static constexpr double kStep = 0.025, kMost = 255 * kStep;

    /// All along its stretch.
    double whole = 0;
    /// Once that much is taken off each end of the stretch, where a post or a door frame may stand.
    double trimmed = 0;

    [[nodiscard]] std::uint32_t code() const {
        return round_to_int(whole / kStep) + 256 * round_to_int(trimmed / kStep);
    }
    static JoinClearance of_code(std::uint32_t code) { return {(code & 0xFF) * kStep, (code >> 8) * kStep}; }
};

/// The jump of an agent whose radius is larger by `extra`: it leaves that much earlier and lands that much further.
/// A bridge grows by two cells more at each end, since flight cells shrink by whole cells.
[[nodiscard]] NAVBAKE_API Join lengthened(Join join, double extra, double cell);

/// The fractions of a join's stretch that are more than `extra` from both of its ends. It may be empty.
[[nodiscard]] NAVBAKE_API Interval inner_fractions(const Join& join, double extra);

}  // namespace navbake::format

#include "geometry/pop_macros.h"
