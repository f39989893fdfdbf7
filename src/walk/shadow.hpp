#pragma once

#include "walk/tiles.hpp"

namespace navbake::walk {

/// The part of a face within a band of heights, seen from above and grown by a radius.
class Shadow {
public:
    Shadow(const Face& face, double radius) : face_(face), radius_(radius) {}

    /// Those of the cell's `dots` whose centres are in the shadow. It is quickest when the band stays the same.
    [[nodiscard]] Mask covers(Heights band, Point cell, Mask dots);

private:
    /// An edge of the outline, with its unit direction.
    struct Side {
        double x, z, along_x, along_z, length;
    };
    /// A triangle gains a corner from each end of the band. One more is spare, for a band without thickness.
    static constexpr int kMostSides = 6;

    void cut_to(Heights band);
    /// The range of x that is covered at `z`.
    [[nodiscard]] Heights row(double z) const;

    const Face& face_;
    double radius_;
    Heights band_;
    std::array<Side, kMostSides> sides_;
    int count_ = 0;
};

}  // namespace navbake::walk
