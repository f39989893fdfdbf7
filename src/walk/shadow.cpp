#include "walk/shadow.hpp"

namespace navbake::walk {

void Shadow::cut_to(Heights band) {
    band = {std::max(band.lo, face_.heights.lo), std::min(band.hi, face_.heights.hi)};
    if (band.lo == band_.lo && band.hi == band_.hi) return;
    band_ = band;

    // Going round the triangle, each edge gives its start if that is in the band, and then its crossings.
    count_ = 0;
    const auto add = [&](Vec3 p) { sides_[count_].x = p.x, sides_[count_].z = p.z, ++count_; };
    for (int k = 0; k < 3; ++k) {
        const Vec3 a = face_.corners[k], b = face_.corners[k == 2 ? 0 : k + 1];
        if (a.y >= band.lo && a.y <= band.hi) add(a);
        for (const double y : {a.y < b.y ? band.lo : band.hi, a.y < b.y ? band.hi : band.lo}) {
            if (std::min(a.y, b.y) < y && y < std::max(a.y, b.y)) add(lerp(a, b, (y - a.y) / (b.y - a.y)));
        }
    }
    for (int i = 0; i < count_; ++i) {
        Side& side = sides_[i];
        const Side& next = sides_[i + 1 == count_ ? 0 : i + 1];
        const double x = next.x - side.x, z = next.z - side.z;
        side.length = std::sqrt(x * x + z * z);
        const double scale = side.length > 1e-9 ? 1 / side.length : 0;
        side.along_x = x * scale, side.along_z = z * scale;
    }
}

/// The shadow is convex, and is bounded by discs round the corners and by the edges moved out to either side.
Heights Shadow::row(double z) const {
    Heights range;
    for (const Side& side : std::span(sides_).first(count_)) {
        const double up = z - side.z, squared = radius_ * radius_ - up * up;
        if (squared >= 0) {
            const double half = std::sqrt(squared);
            range.add(Heights{side.x - half, side.x + half});
        }
        if (std::abs(side.along_z) < 1e-9) continue;
        const double per_row = 1 / side.along_z;
        for (const double out : {radius_, -radius_}) {
            const double run = (up + out * side.along_x) * per_row;
            if (run >= 0 && run <= side.length) range.add(side.x + out * side.along_z + run * side.along_x);
        }
    }
    return range;
}

Mask Shadow::covers(Heights band, Point cell, Mask dots) {
    if (!band.overlaps(face_.heights) || band.size() < 0) return 0;
    cut_to(band);

    // The way from the outline to the middle of the cell.
    const double left = cell.x * kCellDots + 0.5, top = cell.z * kCellDots + 0.5;
    double nearest = 1e300, away_x = 0, away_z = 0;
    Heights offsets;
    for (const Side& side : std::span(sides_).first(count_)) {
        const double x = left + 3.5 - side.x, z = top + 3.5 - side.z;
        const double run = std::clamp(x * side.along_x + z * side.along_z, 0.0, side.length);
        const double off_x = x - run * side.along_x, off_z = z - run * side.along_z;
        if (off_x * off_x + off_z * off_z < nearest)
            nearest = off_x * off_x + off_z * off_z, away_x = off_x, away_z = off_z;
        if (side.length > 1e-6) offsets.add(x * side.along_z - z * side.along_x);
    }
    const bool is_inside = offsets.size() >= 0 && (offsets.lo > 1e-6 || offsets.hi < -1e-6);
    const double away = is_inside ? 0 : std::sqrt(nearest);
    constexpr double kHalfDiagonal = 4.95;
    if (away > radius_ + kHalfDiagonal) return 0;
    if (away < radius_ - kHalfDiagonal) return dots;

    // The outline lies behind its nearest point, which rules out most rows once another face has eroded the cell.
    const double limit = is_inside ? 1e300 : (radius_ - away) * away + 1e-9;
    Mask result = 0;
    for (int z = 0; z < kCellDots; ++z) {
        const auto in_row = std::uint8_t(dots >> (8 * z));
        if (in_row == 0) continue;
        const int closest = away_x > 0 ? std::countr_zero(in_row) : std::bit_width(in_row) - 1;
        if ((closest - 3.5) * away_x + (z - 3.5) * away_z > limit) continue;
        const Heights range = row(top + z);
        result |= row_mask(z, ceil_to_int(range.lo - left), floor_to_int(range.hi - left));
    }
    return result & dots;
}

}  // namespace navbake::walk
