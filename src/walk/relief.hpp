#pragma once

#include "walk/slabs.hpp"

namespace navbake::walk {

/// How far the surface may be from the floor, in metres. Level floors are held closer, where they are large.
constexpr double kTolerance = 0.24, kLevelTolerance = 0.015;
/// A level floor that is off by more than its tolerance matters this much less than any floor beyond the full one.
constexpr double kLevelWeight = 1.0 / 100;

/// The height to give a point whose neighbour may be across a step. Halfway up the risers, one ramp fits a whole
/// flight.
[[nodiscard]] inline double ramp_height(FloorMap::Sample here, FloorMap::Sample next) {
    const double rise = std::abs(next.y - here.y);
    const bool is_riser = here.is_level && next.is_level && rise > kTolerance && rise <= 2 * kTolerance;
    return is_riser ? (here.y + next.y) / 2 : here.y;
}

/// The floor at evenly spaced grid points inside a facet.
class Relief {
public:
    /// How much of a triangle is off, in square metres, and where it is off most, seen from above.
    struct Misfit {
        double area = 0;
        Vec3 worst;
    };

    Relief(const Polygon& outline, FloorReader floor, const Gait& gait);

    [[nodiscard]] Misfit misfit(const Triangle& triangle) const;

    /// Returns a sampled point at the height that it should be given, which the sample takes too.
    Vec3 settle(Vec3 point);

private:
    /// The columns from `first` up to, but without, `end`. Adding `shift` to a column gives its sample's index.
    struct Row {
        int first = 0, end = INT32_MAX, shift = 0;
    };

    void find_rows(const Polygon& outline);
    /// Samples are counted from the origin, which is at the height of the facet's first corner.
    [[nodiscard]] Vec3 to_samples(Vec3 p) const {
        return {(p.x - origin_.x) / stride_, p.y - origin_.y, (p.z - origin_.z) / stride_};
    }

    int stride_;
    double sample_area_;
    Vec3 origin_;
    std::vector<Row> rows_;
    /// For each sample, and some spare for reading eight at a time. The weight is zero unless the floor is level.
    std::vector<float> heights_, level_weights_;
};

}  // namespace navbake::walk
