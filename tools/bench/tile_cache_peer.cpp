#include "tile_cache_peer.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include "recast_tiles.hpp"

namespace navbake::bench {
namespace {

constexpr int kTileCells = 48, kLayersPerTile = 4, kMostObstacles = 128;

struct Uncompressed final : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }

    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int /*room*/,
                      int* written) override {
        std::copy_n(from, *written = size, to);
        return DT_SUCCESS;
    }

    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                        int* written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct AllWalkable final : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/, unsigned short* flags) override {
        std::fill_n(flags, params->polyCount, 1);
    }
};

dtTileCacheLayerHeader header_of(const rcHeightfieldLayer& layer, const Tile& tile, int index) {
    using Byte = unsigned char;
    dtTileCacheLayerHeader header{.magic = DT_TILECACHE_MAGIC,
                                  .version = DT_TILECACHE_VERSION,
                                  .tx = tile.x,
                                  .ty = tile.z,
                                  .tlayer = index,
                                  .hmin = std::uint16_t(layer.hmin),
                                  .hmax = std::uint16_t(layer.hmax),
                                  .width = Byte(layer.width),
                                  .height = Byte(layer.height),
                                  .minx = Byte(layer.minx),
                                  .maxx = Byte(layer.maxx),
                                  .miny = Byte(layer.miny),
                                  .maxy = Byte(layer.maxy)};
    rcVcopy(header.bmin, layer.bmin);
    rcVcopy(header.bmax, layer.bmax);
    return header;
}

}  // namespace

struct TileCachePeer::State {
    dtTileCacheAlloc scratch;
    Uncompressed compressor;
    AllWalkable process;
    dtNavMesh mesh;
    dtTileCache cache;

    void add_layers(const rcConfig& c, std::span<const float> vertices, const Tile& tile) {
        rcContext log(false);
        const auto layers = own(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        // Recast's own demo also leaves out a tile that has too many regions for this.
        if (!rcBuildHeightfieldLayers(&log, *find_open_spans(c, vertices, tile, &log), c.borderSize, c.walkableHeight,
                                      *layers))
            return;
        for (int index = 0; index < layers->nlayers; ++index) {
            const rcHeightfieldLayer& layer = layers->layers[index];
            dtTileCacheLayerHeader header = header_of(layer, tile, index);
            unsigned char* data = nullptr;
            int size = 0;
            require(dtStatusSucceed(
                dtBuildTileCacheLayer(&compressor, &header, layer.heights, layer.areas, layer.cons, &data, &size)));
            require(dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)));
        }
        cache.buildNavMeshTilesAt(tile.x, tile.z, &mesh);
    }
};

TileCachePeer::TileCachePeer(const IndexedMesh& level, const Agent& agent)
    : radius_(agent.radius), state_(std::make_unique<State>()) {
    const std::vector<float> vertices = coordinates_of(level);
    const rcConfig config = make_config(vertices, agent, kTileCells);
    std::vector<Tile> tiles = plan_tiles(config, level);
    std::erase_if(tiles, [](const Tile& tile) { return tile.corners.empty(); });

    // A reference has 22 bits for the tile and the polygon together.
    const int most_tiles = std::min(int(std::bit_ceil(tiles.size() * kLayersPerTile)), 1 << 15);
    dtTileCacheParams params{.cs = config.cs,
                             .ch = config.ch,
                             .width = kTileCells,
                             .height = kTileCells,
                             .walkableHeight = float(agent.height),
                             .walkableRadius = float(agent.radius),
                             .walkableClimb = float(agent.climb),
                             .maxSimplificationError = config.maxSimplificationError,
                             .maxTiles = most_tiles,
                             .maxObstacles = kMostObstacles};
    dtNavMeshParams layout{.tileWidth = kTileCells * config.cs,
                           .tileHeight = kTileCells * config.cs,
                           .maxTiles = most_tiles,
                           .maxPolys = (1 << 22) / most_tiles};
    rcVcopy(params.orig, config.bmin);
    rcVcopy(layout.orig, config.bmin);
    require(dtStatusSucceed(state_->cache.init(&params, &state_->scratch, &state_->compressor, &state_->process)));
    require(dtStatusSucceed(state_->mesh.init(&layout)));

    for (const Tile& tile : tiles) state_->add_layers(narrowed_to(tile, config), vertices, tile);
}

TileCachePeer::~TileCachePeer() = default;

void TileCachePeer::update() {
    for (bool is_done = false; !is_done;) state_->cache.update(0, &state_->mesh, &is_done);
}

unsigned TileCachePeer::add(const Box& box) {
    dtObstacleRef obstacle = 0;
    const Box grown = box.grown(radius_);
    require(dtStatusSucceed(
        state_->cache.addBoxObstacle(to_floats(grown.lo).data(), to_floats(grown.hi).data(), &obstacle)));
    update();
    return obstacle;
}

void TileCachePeer::remove(unsigned obstacle) {
    require(dtStatusSucceed(state_->cache.removeObstacle(obstacle)));
    update();
}

}  // namespace navbake::bench
