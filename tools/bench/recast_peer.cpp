#include "recast_peer.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cstring>
#include <random>

#include "recast_tiles.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace navbake::bench {
namespace {

void store(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, const Agent& agent, Tile& tile) {
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams p{};
    p.verts = mesh.verts;
    p.vertCount = mesh.nverts;
    p.polys = mesh.polys;
    p.polyCount = mesh.npolys;
    p.nvp = mesh.nvp;
    p.polyAreas = mesh.areas;
    p.polyFlags = mesh.flags;
    p.detailMeshes = detail.meshes;
    p.detailVerts = detail.verts;
    p.detailVertsCount = detail.nverts;
    p.detailTris = detail.tris;
    p.detailTriCount = detail.ntris;
    p.walkableHeight = float(agent.height);
    p.walkableRadius = float(agent.radius);
    p.walkableClimb = float(agent.climb);
    p.tileX = tile.x;
    p.tileY = tile.z;
    p.cs = mesh.cs;
    p.ch = mesh.ch;
    p.buildBvTree = true;
    rcVcopy(p.bmin, mesh.bmin);
    rcVcopy(p.bmax, mesh.bmax);
    tile.polygons = mesh.npolys;
    require(dtCreateNavMeshData(&p, &tile.data, &tile.bytes));
}

void bake_tile(rcConfig c, std::span<const float> vertices, const Agent& agent, bool monotone, Tile& tile) {
    if (tile.corners.empty()) return;
    c = narrowed_to(tile, c);
    rcContext log(false);
    const auto spans = find_open_spans(c, vertices, tile, &log);
    require(monotone || rcBuildDistanceField(&log, *spans));
    const auto build_regions = monotone ? rcBuildRegionsMonotone : rcBuildRegions;
    require(build_regions(&log, *spans, c.borderSize, c.minRegionArea, c.mergeRegionArea));
    const auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&log, *spans, c.maxSimplificationError, c.maxEdgeLen, *contours));
    if (contours->nconts == 0) return;
    const auto mesh = own(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildPolyMesh(&log, *contours, c.maxVertsPerPoly, *mesh));
    if (mesh->npolys == 0) return;
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMeshDetail(&log, *mesh, *spans, c.detailSampleDist, c.detailSampleMaxError, *detail));
    store(*mesh, *detail, agent, tile);
}

}  // namespace

IndexedMesh read_plain_obj(const std::filesystem::path& file) {
    std::string text = read_file(file);
    IndexedMesh mesh;
    for (char *at = text.data(), *end = at + text.size(); at < end; at = std::find(at, end, '\n') + 1) {
        if (at[0] == 'v' && at[1] == ' ') {
            mesh.vertices.push_back({std::strtof(at + 1, &at), std::strtof(at, &at), std::strtof(at, &at)});
        } else if (*at == 'f') {
            std::array<std::uint32_t, 3> face{};
            for (int corner = 0; *(at += std::strcspn(at, " \r\n")) == ' ' && std::isdigit(at[1]) != 0; ++corner) {
                face[1] = face[2];
                face[std::min(corner, 2)] = std::strtoul(at, &at, 10) - 1;
                if (corner == 1) face[2] = face[1];
                if (corner >= 2) mesh.faces.push_back(face);
            }
        }
    }
    return mesh;
}

RecastPeer::RecastPeer(const IndexedMesh& level, const Agent& agent, RecastSetup setup)
    : mesh_(std::make_shared<dtNavMesh>()), query_(std::make_shared<dtNavMeshQuery>()) {
    const std::vector<float> vertices = coordinates_of(level);

    const Stopwatch clock;
    const int tile_cells = setup.tile_cells;
    const rcConfig config = make_config(vertices, agent, tile_cells);
    std::vector<Tile> tiles = plan_tiles(config, level);
    parallel_for(tiles.size(),
                 [&](std::size_t tile) { bake_tile(config, vertices, agent, setup.monotone, tiles[tile]); });
    std::erase_if(tiles, [](const Tile& tile) { return tile.data == nullptr; });

    dtNavMeshParams layout{};
    rcVcopy(layout.orig, config.bmin);
    layout.tileWidth = float(tile_cells > 0 ? tile_cells : config.width) * config.cs;
    layout.tileHeight = float(tile_cells > 0 ? tile_cells : config.height) * config.cs;
    layout.maxTiles = int(tiles.size());
    for (const Tile& tile : tiles) layout.maxPolys = std::max(layout.maxPolys, tile.polygons);
    require(dtStatusSucceed(mesh_->init(&layout)));
    for (const Tile& tile : tiles) {
        require(dtStatusSucceed(mesh_->addTile(tile.data, tile.bytes, DT_TILE_FREE_DATA, 0, nullptr)));
        polygons += tile.polygons;
        bytes += tile.bytes;
    }
    seconds = clock.seconds();
    require(dtStatusSucceed(query_->init(mesh_.get(), 65535)));
}

std::vector<Triangle> RecastPeer::surface() const {
    std::vector<Triangle> triangles;
    const dtNavMesh& mesh = *mesh_;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        for (int p = 0; tile.header != nullptr && p < tile.header->polyCount; ++p) {
            const dtPoly& polygon = tile.polys[p];
            const dtPolyDetail& detail = tile.detailMeshes[p];
            const auto point = [&](unsigned triangle, int k) {
                const int v = tile.detailTris[4 * (detail.triBase + triangle) + k];
                return from_floats(v < polygon.vertCount
                                       ? &tile.verts[3 * polygon.verts[v]]
                                       : &tile.detailVerts[3 * (detail.vertBase + v - polygon.vertCount)]);
            };
            for (unsigned t = 0; t < detail.triCount; ++t) triangles.push_back({point(t, 0), point(t, 1), point(t, 2)});
        }
    }
    return triangles;
}

std::optional<double> RecastPeer::path_length(Vec3 from, Vec3 to) const {
    constexpr Floats kReach{2, 4, 2};
    const dtQueryFilter filter;
    dtPolyRef first = 0, last = 0;
    Floats start, end;
    query_->findNearestPoly(to_floats(from).data(), kReach.data(), &filter, &first, start.data());
    query_->findNearestPoly(to_floats(to).data(), kReach.data(), &filter, &last, end.data());
    if (first == 0 || last == 0) return {};

    int polygon_count = 0, corner_count = 0;
    query_->findPath(first, last, start.data(), end.data(), &filter, corridor_.data(), &polygon_count, kLongest);
    if (polygon_count == 0 || corridor_[polygon_count - 1] != last) return {};
    query_->findStraightPath(start.data(), end.data(), corridor_.data(), polygon_count, corners_.data(), nullptr,
                             nullptr, &corner_count, kLongest);
    double sum = 0;
    for (int i = 1; i < corner_count; ++i)
        sum += length(flat(from_floats(&corners_[3 * i]) - from_floats(&corners_[3 * i - 3])));
    return sum;
}

std::vector<RecastPeer::Pair> RecastPeer::draw_pairs(std::size_t count) const {
    const std::vector<Triangle> triangles = surface();
    std::vector<double> running;
    running.reserve(triangles.size());
    for (const Triangle& t : triangles)
        running.push_back((running.empty() ? 0 : running.back()) + std::abs(area_normal(t).y));
    std::mt19937 random(1);
    const auto unit = [&] { return double(random()) / 4294967296.0; };
    const auto draw = [&] {
        const Triangle& t =
            triangles[std::lower_bound(running.begin(), running.end(), unit() * running.back()) - running.begin()];
        const double across = unit();
        return lerp(t[0], lerp(t[1], t[2], across), std::sqrt(unit()));
    };
    std::vector<Pair> pairs;
    while (pairs.size() < count) {
        const Vec3 from = draw(), to = draw();
        if (const std::optional<double> length = path_length(from, to)) pairs.push_back({from, to, *length});
    }
    return pairs;
}

}  // namespace navbake::bench
