#pragma once

#include "walk/heightfield/heightfield.hpp"
#include "walk/lanes.hpp"

namespace navbake::walk {

/// The part of the field in the box round a grown face. Seen from above it may be empty.
[[nodiscard]] inline Box box_in(const Heightfield& field, const TileFace& face, double growth) {
    const double size = field.width * kBlockSamples;
    return intersection(bounds_of(face.corners).grown(growth), {{0, -kHuge, 0}, {size, kHuge, size}});
}

/// Which samples have their centres in a face, eight rows at a time.
class ScanConverter {
public:
    /// `box` is from `box_in`.
    ScanConverter(const TileFace& face, double growth, const Box& box)
        : left_(float(box.lo.x)), right_(float(box.hi.x)), top_(float(box.lo.z)), bottom_(float(box.hi.z)) {
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face.corners[k], along = face.corners[k == 2 ? 0 : k + 1] - a;
            if (std::abs(along.z) < tolerance::kArithmetic) continue;  // The box stands in for this edge.
            const double slope = along.x / along.z, x = a.x + slope * (top_ - a.z);
            const double out = growth * std::sqrt(1 + slope * slope);
            lines_[k].slope = float(slope);
            (along.z > 0 ? lines_[k].as_left : lines_[k].as_right) = float(x - std::copysign(out, along.z));
        }
    }

    [[nodiscard, gnu::always_inline]] Scanlines row_of_blocks(int z) const {
        const Floats rows = kLaneNumbers + (float(z * kBlockSamples) + 0.5F), down = rows - top_;
        Floats from = (down >= 0) & (rows <= bottom_) ? Floats{} : all(kFar), to = all(kFar);
        for (const Line& line : lines_) {
            from = higher(down * line.slope + line.as_left, from);
            to = lower(down * line.slope + line.as_right, to);
        }
        return Scanlines::between(from, to, left_, right_);
    }

private:
    static constexpr float kFar = 1e30F;

    /// Where an edge meets the top of the box. It bounds the face on one side, and is far away on the other.
    struct Line {
        float as_left = -kFar, as_right = kFar, slope = 0;
    };

    float left_, right_, top_, bottom_;
    std::array<Line, 3> lines_;
};

}  // namespace navbake::walk
