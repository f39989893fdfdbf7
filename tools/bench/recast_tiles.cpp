#include "recast_tiles.hpp"

namespace navbake::bench {

std::vector<float> coordinates_of(const IndexedMesh& level) {
    std::vector<float> vertices;
    for (const Vec3& p : level.vertices) vertices.insert(vertices.end(), {float(p.x), float(p.y), float(p.z)});
    return vertices;
}

rcConfig make_config(std::span<const float> vertices, const Agent& agent, int tile_cells) {
    rcConfig c{};
    c.cs = float(agent.cell);
    c.ch = float(agent.cell_height);
    c.walkableSlopeAngle = float(agent.slope);
    c.walkableHeight = int(std::ceil(float(agent.height) / c.ch));
    c.walkableClimb = int(std::floor(float(agent.climb) / c.ch));
    c.walkableRadius = int(std::ceil(float(agent.radius) / c.cs));
    c.maxEdgeLen = int(12 / c.cs);
    c.maxSimplificationError = 1.3F;
    c.minRegionArea = 8 * 8;
    c.mergeRegionArea = 20 * 20;
    c.maxVertsPerPoly = 6;
    c.detailSampleDist = 6 * c.cs;
    c.detailSampleMaxError = c.ch;
    c.tileSize = tile_cells;
    c.borderSize = tile_cells > 0 ? c.walkableRadius + 3 : 0;
    rcCalcBounds(vertices.data(), int(vertices.size() / 3), c.bmin, c.bmax);
    rcCalcGridSize(c.bmin, c.bmax, c.cs, &c.width, &c.height);
    return c;
}

std::vector<Tile> plan_tiles(const rcConfig& c, const IndexedMesh& level) {
    const int cells = c.tileSize > 0 ? c.tileSize : std::max(c.width, c.height);
    const Int3 count{(c.width + cells - 1) / cells, 1, (c.height + cells - 1) / cells};
    std::vector<Tile> tiles(std::size_t(count.x) * count.z);
    for (int index = 0; index < int(tiles.size()); ++index) tiles[index] = {index % count.x, index / count.x};
    for (const auto& face : level.faces) {
        Box box;
        for (const std::uint32_t corner : face) box.add(level.vertices[corner] - from_floats(c.bmin));
        box = box.grown(float(c.borderSize) * c.cs);
        const Int3 lo = max(floor_to_int(box.lo / (float(cells) * c.cs)), Int3{});
        const Int3 hi = min(floor_to_int(box.hi / (float(cells) * c.cs)), count - Int3::all(1));
        for (int z = lo.z; z <= hi.z; ++z) {
            for (int x = lo.x; x <= hi.x; ++x) {
                std::vector<int>& corners = tiles[z * count.x + x].corners;
                corners.insert(corners.end(), face.begin(), face.end());
            }
        }
    }
    return tiles;
}

Owned<rcCompactHeightfield> find_open_spans(const rcConfig& c, std::span<const float> vertices, const Tile& tile,
                                            rcContext* log) {
    const int triangles = int(tile.corners.size() / 3), count = int(vertices.size() / 3);
    std::vector<unsigned char> areas(triangles);
    rcMarkWalkableTriangles(log, c.walkableSlopeAngle, vertices.data(), count, tile.corners.data(), triangles,
                            areas.data());
    const auto field = own(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(log, *field, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch));
    require(rcRasterizeTriangles(log, vertices.data(), count, tile.corners.data(), areas.data(), triangles, *field,
                                 c.walkableClimb));
    rcFilterLowHangingWalkableObstacles(log, c.walkableClimb, *field);
    rcFilterLedgeSpans(log, c.walkableHeight, c.walkableClimb, *field);
    rcFilterWalkableLowHeightSpans(log, c.walkableHeight, *field);
    auto compact = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcBuildCompactHeightfield(log, c.walkableHeight, c.walkableClimb, *field, *compact));
    require(rcErodeWalkableArea(log, c.walkableRadius, *compact));
    return compact;
}

rcConfig narrowed_to(const Tile& tile, rcConfig c) {
    if (c.tileSize == 0) return c;
    c.width = c.height = c.tileSize + 2 * c.borderSize;
    for (const auto& [axis, index] : {std::pair(0, tile.x), std::pair(2, tile.z)}) {
        c.bmin[axis] += float(index * c.tileSize - c.borderSize) * c.cs;
        c.bmax[axis] = c.bmin[axis] + float(c.width) * c.cs;
    }
    return c;
}

}  // namespace navbake::bench
