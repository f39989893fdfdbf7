#include "inspect/export/detour_tile.hpp"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <cstring>
#include <map>
#include <memory>

#include "inspect/bytes.hpp"
#include "inspect/export/formats.hpp"

namespace navbake::inspect {
namespace {

using DetourVertex = std::array<float, 3>;

// How dtCreateNavMeshData wants a corner that is not there, and an edge without a neighbour in the tile.
constexpr std::uint16_t kNoCorner = 0xFFFF, kBorder = 0x8000, kNoNeighbour = 0x800F;
constexpr double kGridSteps = 65000;

/// Gives equal points one index.
struct VertexPool {
    std::vector<DetourVertex> list;
    std::map<DetourVertex, std::size_t> numbers;

    std::size_t index_of(Vec3 p) {
        const auto [entry, is_new] = numbers.try_emplace(to_floats(p), list.size());
        if (is_new) list.push_back(entry->first);
        return entry->second;
    }
};

std::pair<Vec3, Vec3> edge_of(const DetourPolygon& polygon, std::size_t edge) {
    return {flat(polygon.corners[edge].position), flat(polygon.corners[(edge + 1) % polygon.corners.size()].position)};
}

/// The border of the tile that an edge lies on, numbered as in Recast.
std::optional<std::uint16_t> border_of(const Box& tile, Vec3 a, Vec3 b) {
    if (a.x == b.x && a.x == tile.lo.x) return 0;
    if (a.z == b.z && a.z == tile.hi.z) return 1;
    if (a.x == b.x && a.x == tile.hi.x) return 2;
    if (a.z == b.z && a.z == tile.lo.z) return 3;
    return std::nullopt;
}

std::uint16_t neighbour_of(const DetourTile& tile, const DetourPolygon& polygon, std::size_t edge) {
    const RegionId beyond = polygon.corners[edge].beyond;
    if (beyond == kNoRegion) return kNoNeighbour;
    const auto [a, b] = edge_of(polygon, edge);
    if (const auto side = border_of(tile.bounds, a, b)) return kBorder | *side;

    std::pair best{std::numeric_limits<double>::max(), kNoNeighbour};
    const auto first = std::ranges::lower_bound(tile.polygons, beyond, {}, &DetourPolygon::region);
    const auto last = std::ranges::upper_bound(tile.polygons, beyond, {}, &DetourPolygon::region);
    for (const DetourPolygon& other : std::span(first, last)) {
        for (std::size_t i = 0; i < other.corners.size() && &other != &polygon; ++i) {
            if (other.corners[i].beyond != polygon.region) continue;
            const auto [c, d] = edge_of(other, i);
            best = std::min(best, {distance(a, d) + distance(b, c), std::uint16_t(&other - tile.polygons.data())});
        }
    }
    return best.second;
}

struct DetourDetailMesh {
    std::vector<std::array<unsigned, 4>> meshes;
    std::vector<DetourVertex> vertices;
    std::vector<std::array<std::uint8_t, 4>> triangles;

    void add(const DetourPolygon& polygon) {
        if (try_add(polygon, polygon.detail)) return;
        std::vector<Triangle> fan;
        const std::vector<DetourCorner>& corners = polygon.corners;
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            fan.push_back({corners[0].position, corners[i].position, corners[i + 1].position});
        }
        try_add(polygon, fan);
    }

private:
    /// Detour looks for the nearest point of a polygon along the detail edges that are flagged as its boundary.
    static std::uint8_t boundary_flags(const DetourPolygon& polygon, const Triangle& triangle) {
        std::uint8_t flags = 0;
        for (std::size_t edge = 0; edge < polygon.corners.size(); ++edge) {
            const auto [a, b] = edge_of(polygon, edge);
            const Plane wall = wall_through(a, b);
            for (int i = 0; i < 3; ++i) {
                if (std::min(wall.excess(triangle[i]), wall.excess(triangle[(i + 1) % 3])) < -tolerance::kSingle)
                    continue;
                flags |= DT_DETAIL_EDGE_BOUNDARY << (2 * i);
            }
        }
        return flags;
    }

    bool try_add(const DetourPolygon& polygon, const std::vector<Triangle>& source) {
        VertexPool own;
        for (const DetourCorner& corner : polygon.corners) {
            own.numbers.try_emplace(to_floats(corner.position), own.list.size());
            own.list.push_back(to_floats(corner.position));
        }
        std::vector<std::array<std::uint8_t, 4>> faces;
        faces.reserve(source.size());
        for (const Triangle& t : source) {
            faces.push_back({std::uint8_t(own.index_of(t[0])), std::uint8_t(own.index_of(t[1])),
                             std::uint8_t(own.index_of(t[2])), boundary_flags(polygon, t)});
        }
        if (faces.empty() || std::max(faces.size(), own.list.size()) > UINT8_MAX) return false;
        meshes.push_back(
            {unsigned(vertices.size()), unsigned(own.list.size()), unsigned(triangles.size()), unsigned(faces.size())});
        vertices.insert(vertices.end(), own.list.begin(), own.list.end());
        triangles.insert(triangles.end(), faces.begin(), faces.end());
        return true;
    }
};

struct DetourPolyMesh {
    VertexPool vertices;
    /// For each polygon its corners, and then its neighbours.
    std::vector<std::uint16_t> rows, flags;
    std::vector<std::uint8_t> areas;
    DetourDetailMesh detail;

    DetourPolyMesh(const Layer& layer, const DetourTile& tile) {
        for (const DetourPolygon& polygon : tile.polygons) {
            const std::size_t row = rows.size();
            rows.resize(row + 2 * kDetourCorners, kNoCorner);
            for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
                rows[row + i] = vertices.index_of(polygon.corners[i].position);
                rows[row + kDetourCorners + i] = neighbour_of(tile, polygon, i);
            }
            flags.push_back(kDetourWalk);
            areas.push_back(layer.region(polygon.region).area());
            detail.add(polygon);
        }
    }
};

struct OffMeshConnections {
    std::vector<DetourVertex> ends;
    std::vector<float> radii;
    std::vector<std::uint16_t> flags;
    std::vector<std::uint8_t> areas, two_way;
    std::vector<unsigned> ids;

    OffMeshConnections(const Layer& layer, const DetourTile& tile) {
        for (const Join& join : tile.connections) {
            add(layer, join);
            // A connection needs three links, and Detour reserves two for each end in the tile. It stores none that
            // starts outside, so the reverse of one that leaves only reserves the third.
            if (!tile.bounds.contains(join.end_a)) add(layer, join.reversed());
        }
    }

    void add(const Layer& layer, const Join& join) {
        ends.insert(ends.end(), {to_floats(join.start_a), to_floats(join.end_a)});
        radii.push_back(float(layer.agent.cell));
        flags.push_back(is_continuous(join.kind) ? kDetourWalk : kDetourJump);
        areas.push_back(join.area);
        two_way.push_back(0);
        ids.push_back(unsigned(join.kind));
    }
};

}  // namespace

std::vector<Join> narrow_crossings(const Layer& layer, const DetourTile& tile) {
    // Metres. Detour takes a centimetre off each end of two edges before it tests whether they overlap.
    constexpr double kShortestLinkedEdge = 0.022, kReach = 0.005;
    constexpr std::array<Vec3, 4> kOutwards{{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}}};
    std::vector<Join> crossings;
    for (const DetourPolygon& polygon : tile.polygons) {
        for (std::size_t edge = 0; edge < polygon.corners.size(); ++edge) {
            const auto [a, b] = edge_of(polygon, edge);
            const auto side = border_of(tile.bounds, a, b);
            const DetourCorner& corner = polygon.corners[edge];
            if (!side || corner.beyond == kNoRegion || distance(a, b) >= kShortestLinkedEdge) continue;
            const Vec3 middle = corner.position + (b - a) / 2, step = kOutwards[*side] * kReach;
            crossings.push_back(
                {.start_a = middle - step, .end_a = middle + step, .area = layer.region(polygon.region).area()});
        }
    }
    return crossings;
}

std::optional<std::string> tile_bytes(const Layer& layer, const DetourTile& tile) {
    const DetourPolyMesh polygons(layer, tile);
    const OffMeshConnections connections(layer, tile);
    const std::vector<DetourVertex>& vertices = polygons.vertices.list;
    if (vertices.size() + connections.ends.size() >= kNoCorner) return {};

    // Detour takes vertices on a 16-bit grid, whose step also scales its bounding tree.
    const Vec3 size = tile.bounds.size();
    const double step = size[largest_axis(size)] / kGridSteps;
    std::vector<std::uint16_t> grid;
    for (const DetourVertex& vertex : vertices) {
        for (int axis = 0; axis < 3; ++axis)
            grid.push_back(std::max(0, round_to_int((vertex[axis] - tile.bounds.lo[axis]) / step)));
    }

    dtNavMeshCreateParams params{};
    params.verts = grid.data();
    params.vertCount = int(vertices.size());
    params.polys = polygons.rows.data();
    params.polyFlags = polygons.flags.data();
    params.polyAreas = polygons.areas.data();
    params.polyCount = int(tile.polygons.size());
    params.nvp = kDetourCorners;
    params.detailMeshes = polygons.detail.meshes[0].data();
    params.detailVerts = polygons.detail.vertices[0].data();
    params.detailVertsCount = int(polygons.detail.vertices.size());
    params.detailTris = polygons.detail.triangles[0].data();
    params.detailTriCount = int(polygons.detail.triangles.size());
    params.offMeshConVerts = connections.ends.empty() ? nullptr : connections.ends[0].data();
    params.offMeshConRad = connections.radii.data();
    params.offMeshConFlags = connections.flags.data();
    params.offMeshConAreas = connections.areas.data();
    params.offMeshConDir = connections.two_way.data();
    params.offMeshConUserID = connections.ids.data();
    params.offMeshConCount = int(connections.ids.size());
    params.tileX = tile.x;
    params.tileY = tile.z;
    dtVcopy(params.bmin, to_floats(tile.bounds.lo).data());
    dtVcopy(params.bmax, to_floats(tile.bounds.hi).data());
    params.walkableHeight = float(layer.agent.height);
    params.walkableRadius = float(layer.agent.radius);
    params.walkableClimb = float(std::max(layer.agent.climb, layer.agent.cell_height));
    params.cs = params.ch = float(step);
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int length = 0;
    if (!dtCreateNavMeshData(&params, &data, &length)) throw std::bad_alloc();
    const std::unique_ptr<unsigned char, decltype(&dtFree)> owner(data, dtFree);
    // The tile holds floats, so the true vertices can replace those from the grid, which might lie nearer to a wall.
    std::memcpy(data + dtAlign4(sizeof(dtMeshHeader)), vertices.data(), std::span(vertices).size_bytes());
    return std::string(reinterpret_cast<const char*>(data), length);
}

}  // namespace navbake::inspect
