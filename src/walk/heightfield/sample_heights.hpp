#pragma once

#include "walk/heightfield/tiles.hpp"
#include "walk/lanes.hpp"

namespace navbake::walk {

/// The heights of a face over the samples of one block, above some level.
class SampleHeights {
public:
    [[gnu::always_inline]] SampleHeights(const TileFace& face, Point corner, double level)
        : first_row_(float(face.plane_at(corner.x + 0.5, corner.z + 0.5) - level) + kLaneNumbers * float(face.rise_x)),
          rise_(float(face.rise_z)),
          lowest_(float(face.heights.lo - level)),
          highest_(float(face.heights.hi - level)) {}

    [[nodiscard, gnu::always_inline]] Floats row(int z) const {
        return clamped(first_row_ + rise_ * float(z), lowest_, highest_);
    }

private:
    Floats first_row_;
    float rise_, lowest_, highest_;
};

}  // namespace navbake::walk
