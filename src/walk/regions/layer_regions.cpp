#include "walk/regions/layer_regions.hpp"

#include <map>

#include "geometry/components.hpp"
#include "voxel/solids.hpp"

namespace navbake::walk {
namespace {

/// Intricate ground is cut into chunks of this many tiles a side, once a layer has so many edges, so that all threads
/// have work.
constexpr int kChunkTiles = 8;
constexpr std::size_t kManyEdges = 100'000;

struct SharedBorder {
    bool leaves_chunk;
    std::int64_t length;
    std::uint32_t a, b;
};

std::vector<SharedBorder> borders_in_joining_order(std::span<const TileRegion> regions,
                                                   const std::vector<bool>& left_out) {
    const auto chunk = [](Point tile) {
        return Point{floor_to_int(double(tile.x) / kChunkTiles), floor_to_int(double(tile.z) / kChunkTiles)};
    };
    std::vector<SharedBorder> borders;
    for (std::uint32_t a = 0; a < regions.size(); ++a) {
        if (left_out[a]) continue;
        std::map<std::uint32_t, std::int64_t> lengths;
        for (const ContourEdge& edge : regions[a].edges) {
            if (edge.beyond >= a || regions[edge.beyond].area != regions[a].area ||
                regions[edge.beyond].marks != regions[a].marks)
                continue;
            lengths[edge.beyond] += std::abs(edge.to.x - edge.from.x) + std::abs(edge.to.z - edge.from.z);
        }
        for (const auto& [b, length] : lengths) {
            borders.push_back(
                {.leaves_chunk = chunk(regions[a].tile) != chunk(regions[b].tile), .length = length, .a = a, .b = b});
        }
    }
    std::ranges::stable_sort(borders, std::greater{}, &SharedBorder::length);
    return borders;
}

/// The regions that have been merged into one layer so far.
struct RegionGroup {
    IntBox tiles;
    std::size_t edges = 0;
    std::vector<std::uint32_t> overlapping;
};

Components group_regions(std::span<const TileRegion> regions, const std::vector<bool>& left_out) {
    std::vector<RegionGroup> groups;
    for (const TileRegion& region : regions) {
        const Int3 tile{region.tile.x, 0, region.tile.z};
        groups.push_back({.tiles = {tile, tile}, .edges = region.edges.size(), .overlapping = region.overlapping});
    }
    Components joined(regions.size());
    const auto try_joining = [&](const SharedBorder& border, std::size_t most_edges) {
        std::uint32_t small = joined.root(border.a), large = joined.root(border.b);
        if (small == large || groups[small].edges + groups[large].edges > most_edges) return;
        if (groups[small].overlapping.size() > groups[large].overlapping.size()) std::swap(small, large);
        IntBox tiles = groups[small].tiles;
        tiles.add(groups[large].tiles);
        if (std::max(tiles.size().x, tiles.size().z) >= kMostLayerTiles) return;
        const std::vector<std::uint32_t>& overlapping = groups[small].overlapping;
        if (std::ranges::any_of(overlapping, [&](std::uint32_t other) { return joined.root(other) == large; })) return;
        RegionGroup both{tiles, groups[small].edges + groups[large].edges, std::move(groups[large].overlapping)};
        both.overlapping.insert(both.overlapping.end(), overlapping.begin(), overlapping.end());
        groups[small] = {};
        joined.join(small, large);
        groups[joined.root(small)] = std::move(both);
    };

    const std::vector<SharedBorder> borders = borders_in_joining_order(regions, left_out);
    std::size_t edges = 0;
    for (const TileRegion& region : regions) edges += region.edges.size();
    const bool in_chunks = edges > 2 * kManyEdges;
    for (const SharedBorder& border : borders) {
        if (!in_chunks || !border.leaves_chunk) try_joining(border, SIZE_MAX);
    }
    for (const SharedBorder& border : borders) {
        if (in_chunks && border.leaves_chunk) try_joining(border, kManyEdges);
    }
    return joined;
}

/// For each island, whether it is smaller than `least_area`. None is in a level that is tiny throughout.
std::vector<bool> find_tiny(std::span<const TileRegion> regions, const Components::Labels& islands,
                            const std::vector<bool>& is_enclosed, double least_area) {
    constexpr double kLargeFactor = 64;
    std::vector<double> areas(islands.count);
    for (std::uint32_t index = 0; index < regions.size(); ++index) {
        if (is_enclosed[islands.of[index]]) continue;
        std::int64_t twice = 0;
        for (const ContourEdge& edge : regions[index].edges)
            twice += turn(regions[index].inner_sample, edge.from, edge.to);
        areas[islands.of[index]] += double(twice) / 2;
    }
    const bool has_large = std::ranges::max(areas) > kLargeFactor * least_area;
    std::vector<bool> is_tiny(islands.count);
    for (std::uint32_t island = 0; island < islands.count; ++island)
        is_tiny[island] = has_large && areas[island] < least_area;
    return is_tiny;
}

/// For each region, whether its island is tiny, or lies inside one of the closed `solids`.
std::vector<bool> find_left_out(std::span<const TileRegion> regions, std::span<const Triangle> solids,
                                double least_area, const GridSettings& grid) {
    Components joined(regions.size());
    for (std::uint32_t index = 0; index < regions.size(); ++index) {
        for (const ContourEdge& edge : regions[index].edges) {
            if (edge.beyond < index) joined.join(index, edge.beyond);
        }
    }
    // No face crosses the agent's body, so one point of it is tested for all connected ground.
    const Components::Labels islands = joined.labels();
    std::vector<Vec3> probes(islands.count);
    for (std::uint32_t index = 0; index < regions.size(); ++index) {
        const TileRegion& region = regions[index];
        const double y = region.floor.height(region.inner_sample) + (grid.climb + grid.height) / 2;
        probes[islands.of[index]] = grid.to_metres(sample_centre(region.inner_sample, y));
    }
    const std::vector<bool> inside = voxel::inside_shell(solids, probes);
    const std::vector<bool> is_tiny = find_tiny(regions, islands, inside, least_area);
    std::vector<bool> left_out(regions.size());
    for (std::uint32_t index = 0; index < regions.size(); ++index)
        left_out[index] = inside[islands.of[index]] || is_tiny[islands.of[index]];
    return left_out;
}

}  // namespace

RegionSet merge_layer_regions(std::vector<TileRegion> regions, std::span<const Triangle> solids, double least_area,
                              const GridSettings& grid) {
    const std::vector<bool> left_out = find_left_out(regions, solids, least_area, grid);
    Components joined = group_regions(regions, left_out);
    RegionSet ground{std::move(regions), {}, std::vector<std::uint32_t>(left_out.size(), kNone)};
    for (std::uint32_t index = 0; index < ground.regions.size(); ++index) {
        if (left_out[index]) continue;
        const std::uint32_t root = joined.root(index);
        if (root == index) ground.layers.emplace_back();
        ground.layer_of[index] = root == index ? std::uint32_t(ground.layers.size() - 1) : ground.layer_of[root];
        LayerRegion& layer = ground.layers[ground.layer_of[index]];
        layer.regions.push_back(index);
        layer.heights.add(ground.regions[index].heights);
        layer.area = ground.regions[index].area;
        layer.marks = ground.regions[index].marks;
        for (const ContourEdge& edge : ground.regions[index].edges) {
            if (edge.beyond < kCropped && joined.root(edge.beyond) != root) layer.neighbours.push_back(edge.beyond);
        }
    }
    for (LayerRegion& layer : ground.layers) sort_unique(layer.neighbours);
    return ground;
}

std::span<const std::uint32_t> RegionSet::in_tiles(std::span<const std::uint32_t> among, Point first,
                                                   Point last) const {
    const auto begin =
        std::ranges::partition_point(among, [&](std::uint32_t region) { return regions[region].tile < first; });
    return {begin, std::find_if(begin, among.end(), [&](std::uint32_t region) { return regions[region].tile > last; })};
}

std::optional<FloorHeight> FloorReader::own(Point sample, Vec3 place) {
    for (const std::uint32_t region : ground_.in_tiles(layer_.regions, tile_of(sample), tile_of(sample))) {
        if (const auto height = ground_.regions[region].floor.at(sample, place)) {
            latest_ = &ground_.regions[region].floor;
            return height;
        }
    }
    return {};
}

FloorHeight FloorReader::search(Point sample, Vec3 place) {
    for (const Point back : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        const bool touches = (back.x == 0 || place.x - sample.x < tolerance::kTransform) &&
                             (back.z == 0 || place.z - sample.z < tolerance::kTransform);
        if (const auto height = touches ? own(sample - back, place) : std::nullopt) return *height;
    }

    // The layer's nearest sample tells which storey is meant, among the neighbours that have floor here.
    std::optional<FloorHeight> nearest;
    for (int ring = 1; !nearest && ring < kFloorSearch; ++ring) {
        for (int along = -ring; !nearest && along < ring; ++along) {
            for (const Point offset :
                 {Point{along, -ring}, Point{ring, along}, Point{-along, ring}, Point{-ring, -along}}) {
                if (!nearest) nearest = own(sample + offset, place);
            }
        }
    }
    const FloorHeight hint = nearest.value_or(FloorHeight{.y = layer_.heights.lo, .is_level = false});
    std::optional<FloorHeight> best;
    for (const std::uint32_t region : ground_.in_tiles(layer_.neighbours, tile_of(sample), tile_of(sample))) {
        const auto height = ground_.regions[region].floor.at(sample, place);
        if (height && (!best || std::abs(height->y - hint.y) < std::abs(best->y - hint.y))) best = height;
    }
    return best.value_or(hint);
}

}  // namespace navbake::walk
