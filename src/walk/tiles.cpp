#include "walk/tiles.hpp"

#include <set>

namespace navbake::walk {
namespace {

constexpr double kFarthestDot = 5e8;
constexpr std::size_t kMostTiles = 1 << 20;

/// Calls `visit(x, first_z, last_z)` for each column of the tiles in `range` within `margin` dots of the triangle.
template <class Visit>
void for_each_column(const Triangle& triangle, double margin, const IntBox& range, Visit&& visit) {
    const auto tile = [](double dots) { return floor_to_int(dots / kTileDots); };
    const Box box = bounds_of(triangle);
    const int first = std::max(tile(box.lo.x - margin), range.lo.x),
              last = std::min(tile(box.hi.x + margin), range.hi.x);
    for (int x = first; x <= last; ++x) {
        Box part = box;
        if (box.size().x > kTileDots) {
            Polygon strip(triangle);
            strip.clip({{-1, 0, 0}, margin - double(x) * kTileDots});
            strip.clip({{1, 0, 0}, margin + (x + 1.0) * kTileDots});
            if (strip.empty()) continue;
            part = strip.bounds();
        }
        visit(x, std::max(tile(part.lo.z - margin), range.lo.z), std::min(tile(part.hi.z + margin), range.hi.z));
    }
}

Triangle to_grid(const Triangle& t, const Gait& gait) {
    return {gait.to_grid(t[0]), gait.to_grid(t[1]), gait.to_grid(t[2])};
}

Triangle from_lowest_corner(Triangle t) {
    std::rotate(t.begin(), std::min_element(t.begin(), t.end()), t.end());
    return t;
}

}  // namespace

Crop::Crop(const std::optional<Box>& bounds, const Gait& gait) {
    if (!bounds) return;
    lo = {round_to_int(bounds->lo.x / gait.dot), round_to_int(bounds->lo.z / gait.dot)};
    hi = {round_to_int(bounds->hi.x / gait.dot), round_to_int(bounds->hi.z / gait.dot)};
    heights = {bounds->lo.y - 1e-3, bounds->hi.y + 1e-3};
}

Tiles::Tiles(const scene::Scene& scene, const Gait& gait, const Crop& crop) : scene_(scene), gait_(gait) {
    for (const scene::Volume& volume : scene.blocked_volumes) {
        barriers_.insert(barriers_.end(), volume.triangles.begin(), volume.triangles.end());
    }

    kinds_.resize(scene.triangles.size() + barriers_.size());
    for (std::uint32_t index = 0; index < kinds_.size(); ++index) kinds_[index] = kind_of(index);

    const Point first = tile_of(crop.lo), last = tile_of(crop.hi - Point{1, 1});
    const IntBox allowed{{first.x, 0, first.z}, {last.x, 0, last.z}};
    IntBox used;
    std::set<Point> places;
    Point latest{INT32_MAX, 0};
    for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) {
        if (kinds_[index] != Face::Kind::floor) continue;
        const Triangle t = to_grid(triangle(index), gait);
        for_each_column(t, 0, allowed, [&](int x, int first_z, int last_z) {
            for (int z = first_z; z <= last_z; ++z) {
                if (Point{x, z} == latest) continue;
                places.insert(latest = {x, z});
                used.add(Int3{x, 0, z});
                if (places.size() > kMostTiles || std::max(std::abs(x), std::abs(z)) > kFarthestDot / kTileDots) {
                    throw Error(Exit::limit_passed, "the floor at " + to_string(triangle(index)[0]) +
                                                        " reaches too far for the grid; raise --cell, set --bounds, "
                                                        "or check --scale");
                }
            }
        });
    }
    places_.assign(places.begin(), places.end());

    std::vector<std::pair<std::uint32_t, std::uint32_t>> dealt;
    const double border = gait.reach * kCellDots;
    for (std::uint32_t index = 0; index < kinds_.size(); ++index) {
        for_each_column(to_grid(triangle(index), gait), border, used, [&](int x, int first_z, int last_z) {
            auto place = std::lower_bound(places_.begin(), places_.end(), Point{x, first_z});
            for (; place != places_.end() && *place <= Point{x, last_z}; ++place) {
                dealt.emplace_back(place - places_.begin(), index);
            }
        });
    }
    triangles_ = Lists<std::uint32_t>::grouped(places_.size(), dealt);
}

std::uint32_t Tiles::find(Point place) const {
    const auto found = std::lower_bound(places_.begin(), places_.end(), place);
    return found != places_.end() && *found == place ? std::uint32_t(found - places_.begin()) : kNone;
}

const Triangle& Tiles::triangle(std::uint32_t index) const {
    return index < scene_.triangles.size() ? scene_.triangles[index] : barriers_[index - scene_.triangles.size()];
}

Face::Kind Tiles::kind_of(std::uint32_t index) const {
    if (index >= scene_.triangles.size()) return Face::Kind::wall;
    const Vec3 normal = area_normal(triangle(index));
    const double size = length(normal);
    if (normal.y <= 0.01 * size) return Face::Kind::wall;
    if (normal.y >= gait_.least_upright * size) return Face::Kind::floor;
    return bounds_of(triangle(index)).size().y <= gait_.climb ? Face::Kind::bevel : Face::Kind::cliff;
}

std::vector<Face> Tiles::faces(std::size_t tile) const {
    const Vec3 shift = to_vec(origin(tile));
    std::vector<Face> faces;
    faces.reserve(triangles_[tile].size());
    for (const std::uint32_t index : triangles_[tile]) {
        Face& face = faces.emplace_back();
        face.corners = from_lowest_corner(to_grid(triangle(index), gait_));
        for (Vec3& corner : face.corners) corner -= shift, face.heights.add(corner.y);
        face.area = index < scene_.triangle_areas.size() ? scene_.triangle_areas[index] : 0;
        const Vec3 normal = area_normal(face.corners);
        face.kind = normal.y > 0 ? kinds_[index] : Face::Kind::wall;
        if (face.kind == Face::Kind::wall) continue;
        face.rise_x = -normal.x / normal.y, face.rise_z = -normal.z / normal.y;
        face.base = face.corners[0].y - face.rise_x * face.corners[0].x - face.rise_z * face.corners[0].z;
    }
    // Walls only ever remove dots, so their order cannot show. Where floors coincide the first wins, which should be
    // the one with an area type.
    const auto walls =
        std::partition(faces.begin(), faces.end(), [](const Face& f) { return f.kind != Face::Kind::wall; });
    std::sort(faces.begin(), walls,
              [](const Face& a, const Face& b) { return std::tie(b.area, a.corners) < std::tie(a.area, b.corners); });
    return faces;
}

}  // namespace navbake::walk
