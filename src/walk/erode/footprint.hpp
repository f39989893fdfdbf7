#pragma once

#include "walk/heightfield/tiles.hpp"
#include "walk/lanes.hpp"

namespace navbake::walk {

/// The part of a face within a band of heights, seen from above and grown by a radius.
class ClippedFootprint {
public:
    /// `size` is the side of the field, in samples.
    ClippedFootprint(const TileFace& face, double radius, int size)
        : face_(face), radius_(radius), size_(float(size)) {}

    /// The block's samples whose centres are in the footprint. It is quickest along a row, while the band stays the
    /// same.
    [[nodiscard]] Mask samples_in(HeightRange band, Point block) {
        band = {std::max(band.lo, face_.heights.lo), std::min(band.hi, face_.heights.hi)};
        if (band.size() < 0) return 0;
        if (band.lo != band_.lo || band.hi != band_.hi) {
            cut_to(band);
            row_ = -1;
        }
        if (block.z != row_) scan(block.z);
        return scanlines_.samples_in(block.x);
    }

private:
    /// Going round the triangle, each edge gives its start if that is in the band, and then its crossings. That makes
    /// six corners at most.
    void cut_to(HeightRange band) {
        band_ = band;
        std::array<float, kLanes + 1> x{}, z{};
        int count = 0;
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face_.corners[k], b = face_.corners[k == 2 ? 0 : k + 1];
            if (a.y >= band.lo && a.y <= band.hi) {
                x[count] = float(a.x);
                z[count++] = float(a.z);
            }
            for (const double y : {a.y < b.y ? band.lo : band.hi, a.y < b.y ? band.hi : band.lo}) {
                if (y <= std::min(a.y, b.y) || y >= std::max(a.y, b.y)) continue;
                const Vec3 crossing = lerp(a, b, (y - a.y) / (b.y - a.y));
                x[count] = float(crossing.x);
                z[count++] = float(crossing.z);
            }
        }
        x[count] = x[0];
        z[count] = z[0];
        count_ = count;

        x_ = load(x.data());
        z_ = load(z.data());
        along_x_ = load(&x[1]) - x_;
        along_z_ = load(&z[1]) - z_;
        const Floats length = square_roots(along_x_ * along_x_ + along_z_ * along_z_);
        const Ints is_steep = along_z_ * along_z_ > float(tolerance::kExactArea);
        per_row_ = is_steep ? 1 / along_z_ : Floats{};
        // Corners far outside the field are rounded coarsely, which wider discs make up for. They also keep
        // the disc that merely grazes a row from missing it.
        const Floats slack = float(tolerance::kLooseRatio) * (length + size_);
        radii_ = float(radius_) + slack;
        lead_ = is_steep ? float(radius_) * along_x_ / length * (along_z_ > 0 ? per_row_ : -per_row_) : Floats{};
    }

    /// The footprint is convex, and made of discs round the points of its sides. On each side, one point's disc reaches
    /// furthest to the left in a row, and one furthest to the right.
    void scan(int row) {
        row_ = row;
        const Floats rows = kLaneNumbers + (float(row * kBlockSamples) + 0.5F);
        Floats from = all(size_), to{};
        for (int side = 0; side < count_; ++side) {
            const Floats up = rows - z_[side], level = up * per_row_[side];
            const Floats left = clamped(level - lead_[side], 0.0F, 1.0F),
                         right = clamped(level + lead_[side], 0.0F, 1.0F);
            const Floats left_up = up - left * along_z_[side], right_up = up - right * along_z_[side];
            const float squared = radii_[side] * radii_[side];
            // A disc that misses the row gives no number, which `lower` and `higher` pass over.
            from = lower(x_[side] + left * along_x_[side] - square_roots(squared - left_up * left_up), from);
            to = higher(x_[side] + right * along_x_[side] + square_roots(squared - right_up * right_up), to);
        }
        scanlines_ = Scanlines::between(from, to, 0, size_);
    }

    const TileFace& face_;
    double radius_;
    float size_;
    HeightRange band_;

    /// The sides of the outline, a lane each. `lead_` is the fraction of a side between the point that is level with a
    /// row and the one that reaches furthest along it.
    Floats x_, z_, along_x_, along_z_, per_row_, lead_, radii_;
    int count_ = 0, row_ = -1;
    Scanlines scanlines_;
};

}  // namespace navbake::walk
