#include "walk/heightfield/scan_converter.hpp"
#include "walk/regions/tile_regions.hpp"

namespace navbake::walk {
namespace {

/// Faces count as one plane if theirs stay within this many metres of it throughout the field.
constexpr double kCoplanar = 0.002;

/// The range of the plane `base + rise_x * x + rise_z * z` over the field.
HeightRange heights_over(const Heightfield& field, double base, double rise_x, double rise_z) {
    const double size = field.width * kBlockSamples;
    return {base + size * (std::min(rise_x, 0.0) + std::min(rise_z, 0.0)),
            base + size * (std::max(rise_x, 0.0) + std::max(rise_z, 0.0))};
}

/// Whether the floors leave no sample of the field out.
bool is_covered(const Heightfield& field, double growth) {
    std::vector<std::pair<Box, const TileFace*>> floors;
    for (const TileFace& face : field.faces) {
        const Box box = box_in(field, face, growth);
        if (face.kind == TileFace::Kind::floor && box.lo.x < box.hi.x && box.lo.z < box.hi.z)
            floors.emplace_back(box, &face);
    }
    std::ranges::sort(floors, {}, [](const auto& floor) { return floor.first.lo.x; });

    // Each row of samples is covered from the left, up to here. Going over the floors again takes it further, or
    // nowhere.
    std::vector<std::array<int, kLanes>> reached(field.width);
    const auto is_done = [&](const auto& rows) { return std::ranges::min(rows) == field.width * kBlockSamples; };
    for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [box, face] : floors) {
            const ScanConverter converter(*face, growth, box);
            for (int z = int(box.lo.z) >> 3; z <= int(box.hi.z - 0.5) >> 3; ++z) {
                const Scanlines scanlines = converter.row_of_blocks(z);
                const auto before = __builtin_bit_cast(Ints, reached[z]);
                const Ints adds = (scanlines.first <= before) & (scanlines.end > before);
                reached[z] = __builtin_bit_cast(std::array<int, kLanes>, adds ? scanlines.end : before);
                grew |= bits_of(adds) != 0;
            }
        }
        if (std::ranges::all_of(reached, is_done)) return true;
    }
    return false;
}

}  // namespace

std::optional<TileRegions> build_planar_region(const Heightfield& field, const GridSettings& grid) {
    const auto is_wall = [](const TileFace& face) { return face.kind == TileFace::Kind::wall; };
    const TileFace& plane = *std::ranges::min_element(
        field.faces, {}, [&](const TileFace& face) { return std::pair(is_wall(face), face.rank); });
    const HeightRange heights = heights_over(field, plane.base, plane.rise_x, plane.rise_z);
    // On a steep enough slope the ground ahead is a wall.
    const double rise = (std::abs(plane.rise_x) + std::abs(plane.rise_z)) * (grid.clearance + 2 * kBlockSamples);
    if (plane.kind != TileFace::Kind::floor || rise >= std::min(grid.climb, grid.body_bottom)) return {};

    const HeightRange body{heights.lo + kCoplanar, heights.hi + grid.height + kCoplanar};
    const auto belongs = [&](const TileFace& face) {
        if (is_wall(face)) return !face.heights.overlaps(body);
        const HeightRange apart =
            heights_over(field, face.base - plane.base, face.rise_x - plane.rise_x, face.rise_z - plane.rise_z);
        return face.kind == plane.kind && face.area == plane.area && std::max(-apart.lo, apart.hi) <= kCoplanar;
    };
    const Point lo = field.tile_corner(), hi = lo + Point{kTileSamples, kTileSamples};
    const bool is_cropped = max(lo, grid.crop.lo) != lo || min(hi, grid.crop.hi) != hi ||
                            heights.lo < grid.crop.heights.lo || heights.hi > grid.crop.heights.hi;
    if (is_cropped || !std::ranges::all_of(field.faces, belongs) ||
        !vectorized([&] { return is_covered(field, grid.growth); }))
        return {};

    const Point middle = lo + Point{kTileSamples / 2, kTileSamples / 2};
    return TileRegions{.regions = {{.floor = FloorMap(field, plane),
                                    .tile = tile_of(lo),
                                    .area = plane.area,
                                    .heights = heights,
                                    .inner_sample = middle}},
                       .runs = {{.side = 0, .line = lo.x, .from = lo.z, .to = hi.z},
                                {.side = 1, .line = hi.z, .from = lo.x, .to = hi.x},
                                {.side = 2, .line = hi.x, .from = lo.z, .to = hi.z},
                                {.side = 3, .line = lo.z, .from = lo.x, .to = hi.x}}};
}

}  // namespace navbake::walk
