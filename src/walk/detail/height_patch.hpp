#pragma once

#include "walk/regions/layer_regions.hpp"

namespace navbake::walk {

// Metres and square metres in this folder are those of an agent of scale 1. Heights and lengths are converted as they
// are read.

/// How far the surface may be from the floor, in metres. Level floors are held closer.
constexpr double kHeightTolerance = 0.24, kLevelTolerance = 0.015;
/// Near its steps and ramps, a level floor that is off by more than its tolerance matters this much less.
constexpr double kLevelWeight = 1.0 / 100;
/// Metres. A level floor has its full weight where nothing within one to two times this is at another height.
constexpr double kNearStep = 0.6;
/// Ranks the errors of a level floor with its full weight alike with those of other floors.
constexpr double kLevelBoost = kHeightTolerance / kLevelTolerance - 1;

/// The height to give a point whose neighbour may be across a step. Halfway up the risers, one ramp fits a whole
/// flight.
[[nodiscard]] inline double ramp_height(FloorHeight here, FloorHeight next) {
    const double rise = std::abs(next.y - here.y);
    const bool is_riser = here.is_level && next.is_level && rise > kHeightTolerance && rise <= 2 * kHeightTolerance;
    return is_riser ? (here.y + next.y) / 2 : here.y;
}

/// The floor's height at evenly spaced grid points inside a polygon.
struct HeightPatch {
    /// The columns from `first` up to, but without, `end`. Adding `shift` to a column gives its index in `heights`.
    struct Row {
        int first = 0, end = INT32_MAX, shift = 0;
    };

    HeightPatch(const Polygon& outline, FloorReader floor, const GridSettings& grid);

    /// One of the points as a vertex of the detail mesh. Beside a riser, both move to the `ramp_height`.
    Vec3 vertex_at(Vec3 point);
    /// Counts columns and rows from the origin, which is at the height of the polygon's first corner.
    [[nodiscard]] Vec3 to_patch(Vec3 p) const {
        return {(p.x - origin.x) / stride, (p.y - origin.y) / scale, (p.z - origin.z) / stride};
    }

    /// The samples from one point to the next, and the square metres that a point stands for.
    int stride;
    double point_area;
    double scale;
    Vec3 origin;
    std::vector<Row> rows;
    /// For each point, and padding for vector loads. The weight is zero unless the floor is level.
    std::vector<float> heights, level_weights;

private:
    void find_rows(const Polygon& outline);
    /// Gives the full weight to level floor that is far from any step. Looks at squares of `side` points.
    void weigh_open_floor(int side);
};

/// How much of a triangle is off the floor, in square metres, and where it is off most, seen from above.
struct FitError {
    double area = 0;
    Vec3 worst;
};

[[nodiscard]] FitError fit_error(const HeightPatch& patch, const Triangle& triangle);

}  // namespace navbake::walk
