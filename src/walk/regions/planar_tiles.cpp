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

}  // namespace

std::optional<TileRegions> build_planar_region(const Heightfield& field, const GridSettings& grid) {
    const auto is_wall = [](const TileFace& face) { return face.kind == TileFace::Kind::wall; };
    const TileFace& plane = *std::ranges::min_element(
        field.faces, {}, [&](const TileFace& face) { return std::pair(is_wall(face), face.rank); });
    const HeightRange heights = heights_over(field, plane.base, plane.rise_x, plane.rise_z);
    if (plane.kind != TileFace::Kind::floor || plane.gradient() >= grid.climb) return {};

    const double coplanar = kCoplanar * grid.scale;
    const HeightRange body{heights.lo + coplanar, heights.hi + grid.height + coplanar};
    const auto belongs = [&](const TileFace& face) {
        if (is_wall(face)) return !face.heights.overlaps(body);
        const HeightRange apart =
            heights_over(field, face.base - plane.base, face.rise_x - plane.rise_x, face.rise_z - plane.rise_z);
        return face.kind == plane.kind && face.area == plane.area && std::max(-apart.lo, apart.hi) <= coplanar;
    };
    const Point lo = field.tile_corner(), hi = lo + Point{kTileSamples, kTileSamples};
    const bool is_cropped = max(lo, grid.crop.lo) != lo || min(hi, grid.crop.hi) != hi ||
                            heights.lo < grid.crop.heights.lo || heights.hi > grid.crop.heights.hi;
    if (is_cropped || !std::ranges::all_of(field.faces, belongs) || !is_covered(field, grid.growth)) return {};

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
