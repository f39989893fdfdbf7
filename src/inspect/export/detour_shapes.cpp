#include "inspect/export/detour_shapes.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::inspect {
namespace {

using Ring = std::vector<DetourCorner>;

/// Detour counts the triangles and the vertices of a polygon's detail in a byte each.
constexpr std::size_t kMostDetail = 160;
/// Square metres. A sliver along a long edge crosses as much detail however thin it gets, so splitting must stop.
constexpr double kLeastAreaToSplit = 0.1;

double area_of(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i)
        twice += turn(ring[0].position, ring[i].position, ring[i + 1].position);
    return twice / 2;
}

/// Keeps the side of a tile's border that `side`, 1 or -1, points away from. The new edge leads to `owner`.
Ring clipped(const Ring& ring, int axis, double border, double side, RegionId owner) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 a = ring[i].position, b = ring[(i + 1) % ring.size()].position;
        const double here = (a[axis] - border) * side, next = (b[axis] - border) * side;
        if (here <= 0) kept.push_back({a, here == 0 && next > 0 ? owner : ring[i].beyond});
        if (here * next >= 0) continue;
        Vec3 crossing = lerp(a, b, here / (here - next));
        crossing[axis] = border;
        kept.push_back({crossing, here < 0 ? owner : ring[i].beyond});
    }
    return kept;
}

/// The corners from `first` round to `last`, closed by an edge that leads to `owner`.
Ring arc(const Ring& ring, std::size_t first, std::size_t last, RegionId owner) {
    Ring part;
    for (std::size_t i = first; i != last; i = (i + 1) % ring.size()) part.push_back(ring[i]);
    part.push_back({ring[last].position, owner});
    return part;
}

/// Cuts along the diagonal that halves the area best, so that corners in a straight row never make a flat polygon.
std::vector<Ring> halves_of(const Ring& ring, RegionId owner) {
    std::vector<Ring> best;
    double best_area = -1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = i + 2; j < ring.size() - (i == 0 ? 1 : 0); ++j) {
            std::vector halves{arc(ring, i, j, owner), arc(ring, j, i, owner)};
            const double smaller = std::min(area_of(halves[0]), area_of(halves[1]));
            if (smaller <= best_area) continue;
            best_area = smaller;
            best = std::move(halves);
        }
    }
    return best;
}

/// A triangle has no diagonal. Cutting it from its centre keeps its edges whole, as its neighbours need them.
std::vector<Ring> thirds_of(const Ring& ring, RegionId owner, const format::WalkPolygon& floor) {
    const DetourCorner centre{floor.drop((ring[0].position + ring[1].position + ring[2].position) / 3), owner};
    std::vector<Ring> thirds(3);
    for (std::size_t i = 0; i < 3; ++i) thirds[i] = {ring[i], {ring[(i + 1) % 3].position, owner}, centre};
    return thirds;
}

std::vector<Triangle> detail_within(const Ring& ring, const format::WalkPolygon& floor) {
    std::vector<Triangle> detail;
    for (int index = 0; index < floor.triangle_count(); ++index) {
        Polygon part(floor.triangle(index));
        for (std::size_t i = 0; i < ring.size(); ++i) {
            part.clip(wall_through(ring[i].position, ring[(i + 1) % ring.size()].position));
        }
        for (int i = 1; i + 1 < part.size(); ++i) {
            if (turn(part[0], part[i], part[i + 1]) > tolerance::kArea)
                detail.push_back({part[0], part[i], part[i + 1]});
        }
    }
    return detail;
}

void add_split(const Ring& ring, RegionId owner, const format::WalkPolygon& floor,
               std::vector<DetourPolygon>& polygons) {
    if (ring.size() <= kDetourCorners) {
        std::vector<Triangle> detail = detail_within(ring, floor);
        if (detail.size() <= kMostDetail || area_of(ring) < kLeastAreaToSplit) {
            polygons.push_back({owner, ring, std::move(detail)});
            return;
        }
    }
    const std::vector<Ring> parts = ring.size() == 3 ? thirds_of(ring, owner, floor) : halves_of(ring, owner);
    for (const Ring& part : parts) add_split(part, owner, floor, polygons);
}

}  // namespace

std::vector<DetourPolygon> detour_polygons(const Layer& layer, const Region& region, const Box& tile) {
    const format::WalkPolygon floor(region);
    Ring ring;
    for (int i = 0; i < floor.outline().size(); ++i) ring.push_back({floor.outline()[i], floor.neighbour(layer, i)});
    for (const int axis : {0, 2}) {
        ring = clipped(clipped(ring, axis, tile.hi[axis], 1, region.id()), axis, tile.lo[axis], -1, region.id());
    }
    for (DetourCorner& corner : ring) corner.position = floor.drop(corner.position);

    std::vector<DetourPolygon> polygons;
    if (area_of(ring) > tolerance::kArea) add_split(ring, region.id(), floor, polygons);
    return polygons;
}

}  // namespace navbake::inspect
