#include "walk/tiles.hpp"

#include "geometry/hash.hpp"
#include "support/parallel.hpp"

namespace navbake::walk {
namespace {

constexpr double kFarthestDot = 5e8;
constexpr std::size_t kMostTiles = 1 << 20;
/// Triangles are dealt this many to a task.
constexpr std::size_t kBatch = 4096;

Triangle to_grid(const Triangle& t, const Gait& gait) {
    return {gait.to_grid(t[0]), gait.to_grid(t[1]), gait.to_grid(t[2])};
}

/// The dots of a box of tiles, seen from above.
Box dots_of(const IntBox& tiles) {
    const Box box{to_vec(tiles.lo) * kTileDots, to_vec(tiles.hi + Int3::all(1)) * kTileDots};
    return {{box.lo.x, -kHuge, box.lo.z}, {box.hi.x, kHuge, box.hi.z}};
}

/// The tiles in `range` within `margin` dots of the box.
IntBox tiles_near(const Box& box, double margin, const IntBox& range) {
    const auto tile = [](double dots) { return floor_to_int(dots / kTileDots); };
    return intersection(range, {{tile(box.lo.x - margin), 0, tile(box.lo.z - margin)},
                                {tile(box.hi.x + margin), 0, tile(box.hi.z + margin)}});
}

/// Calls `visit(x, first_z, last_z)` for each column of the tiles in `range` within `margin` dots of the triangle.
template <class Visit>
void for_each_column(const Triangle& triangle, double margin, const IntBox& range, Visit&& visit) {
    const Box box = bounds_of(triangle);
    const IntBox tiles = tiles_near(box, margin, range);
    for (int x = tiles.lo.x; x <= tiles.hi.x; ++x) {
        IntBox part = tiles;
        if (box.size().x > kTileDots) {
            Polygon strip(triangle);
            strip.clip({{-1, 0, 0}, margin - double(x) * kTileDots});
            strip.clip({{1, 0, 0}, margin + (x + 1.0) * kTileDots});
            if (strip.empty()) continue;
            part = tiles_near(strip.bounds(), margin, range);
        }
        visit(x, part.lo.z, part.hi.z);
    }
}

[[noreturn]] void refuse(Vec3 floor) {
    throw Error(Exit::limit_passed, "the floor at " + to_string(floor) +
                                        " reaches too far for the grid; raise --cell, set --bounds, or check --scale");
}

}  // namespace

Crop::Crop(const std::optional<Box>& bounds, const Gait& gait) : is_set(bounds.has_value()) {
    if (!bounds) return;
    lo = {round_to_int(bounds->lo.x / gait.dot), round_to_int(bounds->lo.z / gait.dot)};
    hi = {round_to_int(bounds->hi.x / gait.dot), round_to_int(bounds->hi.z / gait.dot)};
    heights = {bounds->lo.y - tolerance::kNegligible, bounds->hi.y + tolerance::kNegligible};
}

Tiles::Tiles(const scene::Scene& scene, const Gait& gait, const Crop& crop) : scene_(scene), gait_(gait) {
    for (const scene::Volume& volume : scene.blocked_volumes) {
        barriers_.insert(barriers_.end(), volume.triangles.begin(), volume.triangles.end());
    }

    kinds_.resize(scene.triangles.size() + barriers_.size());
    const auto in_batches = [&](auto&& task) {
        return parallel_map((kinds_.size() + kBatch - 1) / kBatch, [&](std::size_t batch) {
            return task(std::uint32_t(batch * kBatch), std::uint32_t(std::min(batch * kBatch + kBatch, kinds_.size())));
        });
    };

    const Point lo = tile_of(crop.lo), hi = tile_of(crop.hi - Point{1, 1});
    const IntBox allowed{{lo.x, 0, lo.z}, {hi.x, 0, hi.z}};
    std::set<Point> places;
    for (std::set<Point>&some : in_batches([&](auto first, auto end) { return survey(first, end, allowed); })) {
        places.merge(some);
        if (places.size() > kMostTiles) refuse(gait.to_metres(to_vec(*places.rbegin()) * kTileDots));
    }
    places_.assign(places.begin(), places.end());
    IntBox used;
    for (const Point place : places_) used.add(Int3{place.x, 0, place.z});

    const double border = gait.reach * kCellDots;
    using Dealt = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
    const auto deal = [&](std::uint32_t first, std::uint32_t end) {
        Dealt dealt;
        dealt.reserve(2 * kBatch);
        // Most triangles lie well inside the tile of the one before.
        Box inside_latest;
        for (std::uint32_t index = first; index < end; ++index) {
            const Triangle t = to_grid(triangle(index), gait);
            if (inside_latest.contains(bounds_of(t))) {
                dealt.emplace_back(dealt.back().first, index);
                continue;
            }
            for_each_column(t, border, used, [&](int x, int first_z, int last_z) {
                auto place = std::lower_bound(places_.begin(), places_.end(), Point{x, first_z});
                for (; place != places_.end() && *place <= Point{x, last_z}; ++place) {
                    dealt.emplace_back(place - places_.begin(), index);
                    inside_latest = dots_of({{x, 0, place->z}, {x, 0, place->z}}).grown(-border - 1);
                }
            });
        }
        return dealt;
    };
    Dealt dealt;
    for (const Dealt& some : in_batches(deal)) dealt.insert(dealt.end(), some.begin(), some.end());
    triangles_ = Lists<std::uint32_t>::grouped(places_.size(), dealt);
}

std::set<Point> Tiles::survey(std::uint32_t first, std::uint32_t end, const IntBox& allowed) {
    std::set<Point> places;
    Box latest;
    for (std::uint32_t index = first; index < end; ++index) {
        if ((kinds_[index] = kind_of(index)) != Face::Kind::floor) continue;
        const Triangle t = to_grid(triangle(index), gait_);
        if (latest.contains(bounds_of(t))) continue;
        for_each_column(t, 0, allowed, [&](int x, int first_z, int last_z) {
            for (int z = first_z; z <= last_z; ++z) {
                places.insert({x, z});
                latest = dots_of({{x, 0, z}, {x, 0, z}}).grown(-1);
                if (places.size() > kMostTiles || std::max(std::abs(x), std::abs(z)) > kFarthestDot / kTileDots)
                    refuse(triangle(index)[0]);
            }
        });
    }
    return places;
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
        const Triangle& t = triangle(index);
        // Starting at the same corner however the file lists them gives the same plane to the last bit.
        int first = 0;
        std::uint64_t rank = 0;
        if (kinds_[index] != Face::Kind::wall) {
            const std::array hashes{hash_of(t[0]), hash_of(t[1]), hash_of(t[2])};
            first = int(std::ranges::min_element(hashes) - hashes.begin());
            rank = (hashes[0] + hashes[1] + hashes[2]) >> 8;
        }
        const auto corner = [&](int k) { return gait_.to_grid(t[(first + k) % 3]) - shift; };
        const Box box = bounds_of(t);
        Face& face = faces.emplace_back(Face{{corner(0), corner(1), corner(2)}, {box.lo.y, box.hi.y}});
        if (kinds_[index] == Face::Kind::wall) continue;
        const Vec3 normal = area_normal(face.corners);
        if (normal.y <= 0) continue;
        face.kind = kinds_[index];
        face.area = index < scene_.triangle_areas.size() ? scene_.triangle_areas[index] : 0;
        // A floor with an area type goes before plain ground.
        face.rank = std::uint64_t(255 - face.area) << 56 | rank;
        face.rise_x = -normal.x / normal.y;
        face.rise_z = -normal.z / normal.y;
        face.base = face.corners[0].y - face.rise_x * face.corners[0].x - face.rise_z * face.corners[0].z;
    }
    return faces;
}

}  // namespace navbake::walk
