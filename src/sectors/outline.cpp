#include "sectors/outline.hpp"
#include <optional>

namespace navbake::sectors {
namespace {

enum class Rounding : std::uint8_t { nearest, inwards };

Vec3 crossing_of(Vec3 a, Vec3 b, int axis, double line, Rounding rounding) {
    // The two polygons on an edge run along it in opposite directions, and must get the same bits.
    const auto [low, high] = a[axis] < b[axis] ? std::pair(a, b) : std::pair(b, a);
    const int along = 2 - axis;
    const double offset = (high[along] - low[along]) * (line - low[axis]) / (high[axis] - low[axis]);
    Vec3 point;
    point[axis] = line;
    point[along] = low[along] + (rounding == Rounding::nearest ? std::round(offset) : std::floor(offset));
    if (rounding == Rounding::inwards && turn(a, b, point) < 0) point[along] += 1;
    return point;
}

void drop_repeated_corners(Outline& outline) {
    for (std::size_t i = outline.size(); i-- > 0 && outline.size() > 1;) {
        if (flat(outline[i].at) == flat(outline[(i + 1) % outline.size()].at))
            outline.erase(outline.begin() + std::ptrdiff_t(i));
    }
}

/// The first corner at which the outline turns right or back.
std::optional<std::size_t> first_dent(const Outline& outline) {
    const std::size_t size = outline.size();
    for (std::size_t i = 0; i < size && size >= 3; ++i) {
        const Vec3 a = outline[(i + size - 1) % size].at, b = outline[i].at, c = outline[(i + 1) % size].at;
        const double bend = turn(a, b, c);
        if (bend < 0 || (bend == 0 && dot(flat(b - a), flat(c - b)) < 0)) return i;
    }
    return std::nullopt;
}

}  // namespace

Outline half_of(const Outline& outline, int axis, double line, bool is_below,
                const std::function<double(Vec3)>& height_at) {
    const auto excess = [&](Vec3 p) { return is_below ? p[axis] - line : line - p[axis]; };
    const auto clipped = [&](Rounding on_open_edges) {
        Outline half;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const auto [a, is_open] = outline[i];
            const Vec3 b = outline[(i + 1) % outline.size()].at;
            if (excess(a) <= 0) half.push_back({a, is_open || (excess(a) == 0 && excess(b) > 0)});
            if (excess(a) * excess(b) >= 0) continue;
            Vec3 point = crossing_of(a, b, axis, line, is_open ? on_open_edges : Rounding::inwards);
            point.y = height_at(point);
            half.push_back({point, is_open || excess(a) < 0});
        }
        drop_repeated_corners(half);
        return half;
    };

    Outline half = clipped(Rounding::nearest);
    if (first_dent(half)) half = clipped(Rounding::inwards);
    // Where the polygon is thinner than a step, its two new corners have passed each other.
    while (const std::optional<std::size_t> dent = first_dent(half)) {
        half[(*dent + half.size() - 1) % half.size()].is_open |= half[*dent].is_open;
        half.erase(half.begin() + std::ptrdiff_t(*dent));
        drop_repeated_corners(half);
    }
    return half.size() < 3 ? Outline{} : half;
}

}  // namespace navbake::sectors
