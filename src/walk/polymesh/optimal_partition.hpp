#pragma once

#include <span>
#include <vector>

#include "walk/grid.hpp"

namespace navbake::walk {

/// Cuts small polygons into the fewest convex pieces that diagonals allow. It keeps its tables between calls.
class OptimalPartitioner {
public:
    /// Two corners, the lower first.
    using Diagonal = std::pair<int, int>;

    /// `ring` is counter-clockwise and has at most `kMaxCorners`. It may touch itself, but not overlap.
    /// Returns the number of pieces.
    int solve(std::span<const Point> ring);

    /// The cuts of the last solution. Each comes after all those that lie between its corners.
    [[nodiscard]] std::vector<Diagonal> diagonals() const;

private:
    static constexpr int kImpossible = 1000;

    /// An optimal partition of the corners from i to j, described by the piece that rests on the chord between them.
    struct Solution {
        /// That piece's corners after i and before j.
        std::uint8_t first, last;
        /// The solution of (i, last) whose piece this one extends, or -1 if it is a triangle.
        int extends;
    };
    struct Subpolygon {
        int pieces = kImpossible;
        int first_solution = 0, end_solution = 0;
        /// The piece on the chord has no area yet, so that it must be extended.
        bool is_flat = false;
    };

    /// Those that lie within the angle at a corner.
    [[nodiscard]] Mask corners_inwards_of(int corner) const;
    void solve_part(int i, int j);
    void collect(int i, int j, int solution, std::vector<Diagonal>& cuts) const;

    std::span<const Point> ring_;
    std::array<std::array<Subpolygon, kMaxCorners>, kMaxCorners> parts_;
    /// Bit j of entry i is set when the subpolygon between the two can be cut at all.
    std::array<Mask, kMaxCorners> solved_{};
    std::vector<Solution> solutions_;
};

}  // namespace navbake::walk
