#include "inspect/export/detour_tile.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::inspect {
namespace {

using DetourOutline = std::vector<DetourCorner>;

/// Detour counts the triangles and the vertices of a polygon's detail in a byte each.
constexpr std::size_t kMostDetail = 160;
/// Square metres. A sliver along a long edge crosses as much detail however thin it gets, so splitting must stop.
constexpr double kLeastAreaToSplit = 0.1;

double area_of(const DetourOutline& outline) {
    double twice = 0;
    for (std::size_t i = 1; i + 1 < outline.size(); ++i)
        twice += turn(outline[0].position, outline[i].position, outline[i + 1].position);
    return twice / 2;
}

/// Sutherland-Hodgman clipping at a tile's border: keeps the half that `side`, 1 or -1, points away from.
/// The new edge leads to `owner`.
DetourOutline clipped(const DetourOutline& outline, int axis, double border, double side, RegionId owner) {
    DetourOutline kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 a = outline[i].position, b = outline[(i + 1) % outline.size()].position;
        const double here = (a[axis] - border) * side, next = (b[axis] - border) * side;
        if (here <= 0) kept.push_back({a, here == 0 && next > 0 ? owner : outline[i].beyond});
        if (here * next >= 0) continue;
        Vec3 crossing = lerp(a, b, here / (here - next));
        crossing[axis] = border;
        kept.push_back({crossing, here < 0 ? owner : outline[i].beyond});
    }
    return kept;
}

/// The corners from `first` round to `last`, closed by an edge that leads to `owner`.
DetourOutline arc(const DetourOutline& outline, std::size_t first, std::size_t last, RegionId owner) {
    DetourOutline part;
    for (std::size_t i = first; i != last; i = (i + 1) % outline.size()) part.push_back(outline[i]);
    part.push_back({outline[last].position, owner});
    return part;
}

/// Cuts along the diagonal that halves the area best, so that corners in a straight row never make a flat polygon.
std::vector<DetourOutline> halves_of(const DetourOutline& outline, RegionId owner) {
    std::vector<DetourOutline> best;
    double best_area = -1;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t j = i + 2; j < outline.size() - (i == 0 ? 1 : 0); ++j) {
            std::vector halves{arc(outline, i, j, owner), arc(outline, j, i, owner)};
            const double smaller = std::min(area_of(halves[0]), area_of(halves[1]));
            if (smaller <= best_area) continue;
            best_area = smaller;
            best = std::move(halves);
        }
    }
    return best;
}

/// A triangle has no diagonal. Cutting it from its centre keeps its edges whole, as its neighbours need them.
std::vector<DetourOutline> thirds_of(const DetourOutline& outline, RegionId owner, const format::WalkPolygon& floor) {
    const DetourCorner centre{floor.drop((outline[0].position + outline[1].position + outline[2].position) / 3), owner};
    std::vector<DetourOutline> thirds(3);
    for (std::size_t i = 0; i < 3; ++i) thirds[i] = {outline[i], {outline[(i + 1) % 3].position, owner}, centre};
    return thirds;
}

std::vector<Triangle> detail_within(const DetourOutline& outline, const format::WalkPolygon& floor) {
    std::vector<Triangle> detail;
    for (int index = 0; index < floor.triangle_count(); ++index) {
        Polygon part(floor.triangle(index));
        for (std::size_t i = 0; i < outline.size(); ++i) {
            part.clip(wall_through(outline[i].position, outline[(i + 1) % outline.size()].position));
        }
        for (int i = 1; i + 1 < part.size(); ++i) {
            if (turn(part[0], part[i], part[i + 1]) > tolerance::kArea)
                detail.push_back({part[0], part[i], part[i + 1]});
        }
    }
    return detail;
}

void add_split(const DetourOutline& outline, RegionId owner, const format::WalkPolygon& floor,
               std::vector<DetourPolygon>& polygons) {
    if (outline.size() <= kDetourCorners) {
        std::vector<Triangle> detail = detail_within(outline, floor);
        if (detail.size() <= kMostDetail || area_of(outline) < kLeastAreaToSplit) {
            polygons.push_back({owner, outline, std::move(detail)});
            return;
        }
    }
    const std::vector<DetourOutline> parts =
        outline.size() == 3 ? thirds_of(outline, owner, floor) : halves_of(outline, owner);
    for (const DetourOutline& part : parts) add_split(part, owner, floor, polygons);
}

}  // namespace

std::vector<DetourPolygon> detour_polygons(const Layer& layer, const Region& region, const Box& tile) {
    const format::WalkPolygon floor(region);
    DetourOutline outline;
    for (int i = 0; i < floor.outline().size(); ++i) outline.push_back({floor.outline()[i], floor.neighbour(layer, i)});
    for (const int axis : {0, 2}) {
        // An edge that misses a border by rounding would lead to a sliver with no area, and so to nothing.
        for (DetourCorner& corner : outline) {
            for (const double border : {tile.lo[axis], tile.hi[axis]}) {
                if (std::abs(corner.position[axis] - border) < tolerance::kSingle) corner.position[axis] = border;
            }
        }
    }
    for (const int axis : {0, 2}) {
        outline = clipped(clipped(outline, axis, tile.hi[axis], 1, region.id()), axis, tile.lo[axis], -1, region.id());
    }
    for (DetourCorner& corner : outline) corner.position = floor.drop(corner.position);

    std::vector<DetourPolygon> polygons;
    if (area_of(outline) > tolerance::kArea) add_split(outline, region.id(), floor, polygons);
    return polygons;
}

}  // namespace navbake::inspect
