#include "inspect/export/formats.hpp"

#include <DetourNavMesh.h>
#include <fmt/core.h>

#include <set>

#include "inspect/bytes.hpp"
#include "inspect/export/detour_tile.hpp"
#include "inspect/statistics.hpp"
#include "support/error.hpp"

namespace navbake::inspect {
namespace {

constexpr std::int32_t kMagic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T', kVersion = 1;
/// A 32-bit polygon reference needs ten bits of salt, and shares the rest between the tile and the polygon.
constexpr int kReferenceBits = 22;
constexpr int kMostTilesAcross = 256;

/// Each join as one point to another. Its ends are moved a little into their regions, because Detour ties a
/// connection to the nearest polygon, and on an edge that could be the one beyond.
std::vector<Join> connections_of(const Layer& layer) {
    const auto inset = [&](Vec3 a, Vec3 b, RegionId id) {
        const Region region = layer.region(id);
        const Vec3 end = closest_point(layer, region, lerp(a, b, 0.5)), centre = centre_of(layer, region);
        return closest_point(layer, region, lerp(end, centre, std::min(0.5, 0.05 / distance(end, centre))));
    };
    std::vector<Join> connections;
    for (const format::StoredJoin& stored : layer.joins) {
        Join& join = connections.emplace_back(layer.join(stored));
        join.start_a = inset(join.start_a, join.start_b, join.from);
        join.end_a = inset(join.end_a, join.end_b, join.to);
    }
    return connections;
}

/// Square tiles, whose borders are whole metres so that single precision holds them exactly.
struct TileGrid {
    Box bounds;
    double width;

    [[nodiscard]] Int3 tile_of(Vec3 p) const { return floor_to_int(flat(p - bounds.lo) / width); }
    /// Detour ties a connection to its own tile and the eight round it.
    [[nodiscard]] bool can_hold(const Join& join) const {
        const Vec3 step = abs(to_vec(tile_of(join.end_a) - tile_of(join.start_a)));
        return std::max(step.x, step.z) <= 1;
    }
    [[nodiscard]] Box box_of(Int3 tile) const {
        const Vec3 lo = bounds.lo + to_vec(tile) * width;
        return {lo, {lo.x + width, bounds.hi.y, lo.z + width}};
    }
};

DetourTile cut_tile(const Layer& layer, const TileGrid& grid, Int3 at, const std::vector<Join>& connections) {
    DetourTile tile{.x = at.x, .z = at.z, .bounds = grid.box_of(at)};
    std::set<RegionId> near;
    layer.for_each_near(tile.bounds, [&](const Region& region) { near.insert(region.id()); });
    for (const RegionId id : near) {
        std::ranges::move(detour_polygons(layer, layer.region(id), tile.bounds), std::back_inserter(tile.polygons));
    }
    for (const Join& join : connections) {
        if (grid.tile_of(join.start_a) == at && grid.can_hold(join)) tile.connections.push_back(join);
    }
    std::ranges::move(narrow_crossings(layer, tile), std::back_inserter(tile.connections));
    return tile;
}

/// Nothing if a tile is too full.
std::optional<std::string> tiled_bytes(const Layer& layer, const TileGrid& grid, const std::vector<Join>& connections,
                                       const DetourSettings& settings) {
    const Int3 last = grid.tile_of(grid.bounds.hi);
    std::vector<std::string> tiles;
    std::size_t fullest = 2;
    for (int z = 0; z <= last.z; ++z) {
        for (int x = 0; x <= last.x; ++x) {
            const DetourTile tile = cut_tile(layer, grid, {x, 0, z}, connections);
            if (tile.polygons.empty()) continue;
            fullest = std::max(fullest, tile.polygons.size() + tile.connections.size());
            std::optional<std::string> bytes =
                fullest <= settings.tile_polygons ? tile_bytes(layer, tile) : std::nullopt;
            if (!bytes) return {};
            tiles.push_back(std::move(*bytes));
        }
    }

    const int tile_bits = std::max<int>(1, std::bit_width(tiles.size() - 1)),
              polygon_bits = std::bit_width(fullest - 1);
    if (tile_bits + polygon_bits > kReferenceBits) return {};
    const auto [x, y, z] = to_floats(grid.bounds.lo);
    std::string file;
    append_bytes(file, std::array{kMagic, kVersion, std::int32_t(tiles.size())});
    append_bytes(file, dtNavMeshParams{.orig = {x, y, z},
                                       .tileWidth = float(grid.width),
                                       .tileHeight = float(grid.width),
                                       .maxTiles = 1 << tile_bits,
                                       .maxPolys = 1 << polygon_bits});
    for (std::uint32_t index = 0; index < tiles.size(); ++index) {
        const std::uint32_t salt = 1U << (tile_bits + polygon_bits);
        append_bytes(file, std::array{salt | index << polygon_bits, std::uint32_t(tiles[index].size())});
        file += tiles[index];
    }
    return file;
}

}  // namespace

std::string detour_bytes(const Layer& layer, const DetourSettings& settings, Warnings* left_out) {
    if (layer.kind != LayerKind::walk) {
        throw Error(Exit::bad_settings,
                    "Detour holds walk layers only; pick one with --layer, or bake with --mode walk");
    }
    if (layer.areas.size() > DT_MAX_AREAS) {
        throw Error(Exit::limit_passed,
                    fmt::format("Detour holds {} area types, not {}; use fewer", DT_MAX_AREAS, layer.areas.size()));
    }
    const Box bounds = statistics_of(layer).all.bounds;
    if (bounds.empty()) throw Error(Exit::nothing_navigable, "the layer has no regions to export");

    const Box whole = to_box(IntBox{floor_to_int(bounds.lo), ceil_to_int(bounds.hi)}.grown(1));
    const double span = std::max(whole.size().x, whole.size().z) + 1;
    const std::vector<Join> connections = connections_of(layer);
    for (int across = 1; across <= kMostTilesAcross; across *= 2) {
        const TileGrid grid{whole, std::ceil(span / across)};
        std::optional<std::string> bytes = tiled_bytes(layer, grid, connections, settings);
        if (!bytes) continue;
        for (const Join& join : connections) {
            if (left_out == nullptr || grid.can_hold(join)) continue;
            left_out->push_back(
                {fmt::format(
                     "a link is left out, since Detour holds none that reaches past the next tile of {} m; shorten it",
                     grid.width),
                 from_y_up(join.start_a, layer.up)});
        }
        return std::move(*bytes);
    }
    throw Error(Exit::limit_passed,
                "the layer has more polygons than Detour's 32-bit references can number; raise --cell");
}

}  // namespace navbake::inspect
