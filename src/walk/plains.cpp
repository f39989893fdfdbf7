#include "walk/patches.hpp"
#include "walk/scanner.hpp"

namespace navbake::walk {
namespace {

/// Faces count as one plane if theirs stay within this many metres of it throughout the field.
constexpr double kCoplanar = 0.002;

/// The range of the plane `base + rise_x * x + rise_z * z` over the field.
Heights heights_over(const Field& field, double base, double rise_x, double rise_z) {
    const double size = field.width * kCellDots;
    return {base + size * (std::min(rise_x, 0.0) + std::min(rise_z, 0.0)),
            base + size * (std::max(rise_x, 0.0) + std::max(rise_z, 0.0))};
}

/// Whether the floors leave no dot of the field out.
bool is_covered(const Field& field, double growth) {
    std::vector<std::pair<Box, const Face*>> floors;
    for (const Face& face : field.faces) {
        const Box box = box_in(field, face, growth);
        if (face.kind == Face::Kind::floor && box.lo.x < box.hi.x && box.lo.z < box.hi.z)
            floors.emplace_back(box, &face);
    }
    std::ranges::sort(floors, {}, [](const auto& floor) { return floor.first.lo.x; });

    // Each row of dots is covered from the left, up to here. Going over the floors again takes it further, or nowhere.
    std::vector<std::array<int, kLanes>> reached(field.width);
    const auto is_done = [&](const auto& rows) { return std::ranges::min(rows) == field.width * kCellDots; };
    for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [box, face] : floors) {
            const Scanner scanner(*face, growth, box);
            for (int z = int(box.lo.z) >> 3; z <= int(box.hi.z - 0.5) >> 3; ++z) {
                const Stripes stripes = scanner.row_of_cells(z);
                const auto before = __builtin_bit_cast(Ints, reached[z]);
                const Ints adds = (stripes.first <= before) & (stripes.end > before);
                reached[z] = __builtin_bit_cast(std::array<int, kLanes>, adds ? stripes.end : before);
                grew |= bits_of(adds) != 0;
            }
        }
        if (std::ranges::all_of(reached, is_done)) return true;
    }
    return false;
}

}  // namespace

std::optional<TilePatches> find_plain(const Field& field, const Crop& crop, const Gait& gait) {
    const auto is_wall = [](const Face& face) { return face.kind == Face::Kind::wall; };
    const Face& plane = *std::ranges::min_element(
        field.faces, {}, [&](const Face& face) { return std::pair(is_wall(face), face.rank); });
    const Heights heights = heights_over(field, plane.base, plane.rise_x, plane.rise_z);
    // On a steep enough slope the ground ahead is a wall.
    const double rise = (std::abs(plane.rise_x) + std::abs(plane.rise_z)) * (gait.clearance + 2 * kCellDots);
    if (plane.kind != Face::Kind::floor || rise >= std::min(gait.climb, gait.knee)) return {};

    const Heights body{heights.lo + kCoplanar, heights.hi + gait.height + kCoplanar};
    const auto belongs = [&](const Face& face) {
        if (is_wall(face)) return !face.heights.overlaps(body);
        const Heights apart =
            heights_over(field, face.base - plane.base, face.rise_x - plane.rise_x, face.rise_z - plane.rise_z);
        return face.kind == plane.kind && face.area == plane.area && std::max(-apart.lo, apart.hi) <= kCoplanar;
    };
    const Point lo = field.origin + Point{field.border, field.border} * kCellDots,
                hi = lo + Point{kTileDots, kTileDots};
    const bool is_cropped = max(lo, crop.lo) != lo || min(hi, crop.hi) != hi || heights.lo < crop.heights.lo ||
                            heights.hi > crop.heights.hi;
    if (is_cropped || !std::ranges::all_of(field.faces, belongs) ||
        !vectorized([&] { return is_covered(field, gait.growth); }))
        return {};

    return TilePatches{
        {{FloorMap(field, plane), tile_of(lo), plane.area, heights, lo + Point{kTileDots / 2, kTileDots / 2}}},
        {{0, lo.x, lo.z, hi.z}, {1, hi.z, lo.x, hi.x}, {2, hi.x, lo.z, hi.z}, {3, lo.z, lo.x, hi.x}}};
}

}  // namespace navbake::walk
