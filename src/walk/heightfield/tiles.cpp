#include "walk/heightfield/tiles.hpp"

#include "geometry/hash.hpp"
#include "support/parallel.hpp"

namespace navbake::walk {
namespace {

/// Triangles for each task.
constexpr std::size_t kBatch = 4096;

Triangle to_grid(const Triangle& t, const GridSettings& grid) {
    return {grid.to_grid(t[0]), grid.to_grid(t[1]), grid.to_grid(t[2])};
}

/// The samples of a box of tiles, seen from above.
Box samples_of(const IntBox& tiles) {
    const Box box{to_vec(tiles.lo) * kTileSamples, to_vec(tiles.hi + Int3::all(1)) * kTileSamples};
    return {{box.lo.x, -kHuge, box.lo.z}, {box.hi.x, kHuge, box.hi.z}};
}

/// The tiles in `range` within `margin` samples of the box.
IntBox tiles_near(const Box& box, double margin, const IntBox& range) {
    const auto tile = [](double samples) { return floor_to_int(samples / kTileSamples); };
    return intersection(range, {{tile(box.lo.x - margin), 0, tile(box.lo.z - margin)},
                                {tile(box.hi.x + margin), 0, tile(box.hi.z + margin)}});
}

/// Calls `visit(x, first_z, last_z)` for each column of the tiles in `range` within `margin` samples of the triangle.
template <class Visit>
void for_each_column(const Triangle& triangle, double margin, const IntBox& range, Visit&& visit) {
    const Box box = bounds_of(triangle);
    const IntBox tiles = tiles_near(box, margin, range);
    for (int x = tiles.lo.x; x <= tiles.hi.x; ++x) {
        IntBox part = tiles;
        if (box.size().x > kTileSamples) {
            Polygon strip(triangle);
            strip.clip({{-1, 0, 0}, margin - double(x) * kTileSamples});
            strip.clip({{1, 0, 0}, margin + (x + 1.0) * kTileSamples});
            if (strip.empty()) continue;
            part = tiles_near(strip.bounds(), margin, range);
        }
        visit(x, part.lo.z, part.hi.z);
    }
}

}  // namespace

Tiles::Tiles(const scene::Scene& scene, const GridSettings& grid) : scene_(scene), grid_(grid) {
    for (const scene::Volume& volume : scene.blocked_volumes) {
        blocked_.insert(blocked_.end(), volume.triangles.begin(), volume.triangles.end());
    }

    kinds_.resize(scene.triangles.size() + blocked_.size());
    const auto in_batches = [&](auto&& task) {
        return parallel_map((kinds_.size() + kBatch - 1) / kBatch, [&](std::size_t batch) {
            return task(std::uint32_t(batch * kBatch), std::uint32_t(std::min(batch * kBatch + kBatch, kinds_.size())));
        });
    };

    const Point lo = tile_of(grid.crop.lo), hi = tile_of(grid.crop.hi - Point{1, 1});
    const IntBox allowed{{lo.x, 0, lo.z}, {hi.x, 0, hi.z}};
    std::set<Point> places;
    for (Floors& some : in_batches([&](auto first, auto end) { return classify(first, end, allowed); })) {
        places.merge(some.places);
        too_far_ = some.too_far;
        if (!too_far_ && places.size() > kMostTiles) too_far_ = grid.to_metres(to_vec(*places.rbegin()) * kTileSamples);
        if (too_far_) return;
    }
    places_.assign(places.begin(), places.end());
    IntBox used;
    for (const Point place : places_) used.add(Int3{place.x, 0, place.z});

    const double border = grid.border * kBlockSamples;
    using Binned = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
    const auto bin = [&](std::uint32_t first, std::uint32_t end) {
        Binned binned;
        binned.reserve(std::size_t{2} * (end - first));
        // Most triangles lie well inside the tile of the one before.
        Box inside_latest;
        for (std::uint32_t index = first; index < end; ++index) {
            const Triangle t = to_grid(triangle(index), grid);
            if (inside_latest.contains(bounds_of(t))) {
                binned.emplace_back(binned.back().first, index);
                continue;
            }
            for_each_column(t, border, used, [&](int x, int first_z, int last_z) {
                auto place = std::lower_bound(places_.begin(), places_.end(), Point{x, first_z});
                for (; place != places_.end() && *place <= Point{x, last_z}; ++place) {
                    binned.emplace_back(place - places_.begin(), index);
                    inside_latest = samples_of({{x, 0, place->z}, {x, 0, place->z}}).grown(-border - 1);
                }
            });
        }
        return binned;
    };
    Binned binned;
    for (const Binned& some : in_batches(bin)) binned.insert(binned.end(), some.begin(), some.end());
    triangles_ = Lists<std::uint32_t>::grouped(places_.size(), binned);
}

Tiles::Floors Tiles::classify(std::uint32_t first, std::uint32_t end, const IntBox& allowed) {
    Floors floors;
    Box latest;
    for (std::uint32_t index = first; index < end && !floors.too_far; ++index) {
        kinds_[index] = kind_of(index);
        if (kinds_[index] != TileFace::Kind::floor) continue;
        const Triangle t = to_grid(triangle(index), grid_);
        if (const Box box = bounds_of(t);
            !grid_.crop.is_set && !Box{{}, {}}.grown(kFarthestSample).contains({flat(box.lo), flat(box.hi)}))
            floors.too_far = triangle(index)[0];
        if (latest.contains(bounds_of(t))) continue;
        for_each_column(t, 0, allowed, [&](int x, int first_z, int last_z) {
            for (int z = first_z; z <= last_z && !floors.too_far; ++z) {
                floors.places.insert({x, z});
                latest = samples_of({{x, 0, z}, {x, 0, z}}).grown(-1);
                if (floors.places.size() > kMostTiles ||
                    std::max(std::abs(x), std::abs(z)) > kFarthestSample / kTileSamples)
                    floors.too_far = triangle(index)[0];
            }
        });
    }
    return floors;
}

std::uint32_t Tiles::find(Point place) const {
    const auto found = std::lower_bound(places_.begin(), places_.end(), place);
    return found != places_.end() && *found == place ? std::uint32_t(found - places_.begin()) : kNone;
}

const Triangle& Tiles::triangle(std::uint32_t index) const {
    return index < scene_.triangles.size() ? scene_.triangles[index] : blocked_[index - scene_.triangles.size()];
}

TileFace::Kind Tiles::kind_of(std::uint32_t index) const {
    if (is_blocked(index)) return TileFace::Kind::wall;
    const Vec3 normal = area_normal(triangle(index));
    const double size = length(normal);
    if (normal.y <= 0.01 * size) return TileFace::Kind::wall;
    if (normal.y >= grid_.min_normal_y * size) return TileFace::Kind::floor;
    return bounds_of(triangle(index)).size().y <= grid_.climb ? TileFace::Kind::bevel : TileFace::Kind::cliff;
}

Box Tiles::column(std::size_t tile) const {
    const int size = (kTileBlocks + 2 * grid_.border) * kBlockSamples;
    return {grid_.to_metres(to_vec(origin(tile), -kHuge)),
            grid_.to_metres(to_vec(origin(tile) + Point{size, size}, kHuge))};
}

std::vector<TileFace> Tiles::faces(std::size_t tile) const {
    const Vec3 shift = to_vec(origin(tile));
    std::vector<TileFace> faces;
    faces.reserve(triangles_[tile].size());
    for (const std::uint32_t index : triangles_[tile]) {
        const Triangle& t = triangle(index);
        // Starting at the same corner however the file lists them gives the same plane to the last bit.
        int first = 0;
        std::uint64_t rank = 0;
        if (kinds_[index] != TileFace::Kind::wall) {
            const std::array hashes{hash_of(t[0]), hash_of(t[1]), hash_of(t[2])};
            first = int(std::ranges::min_element(hashes) - hashes.begin());
            rank = (hashes[0] + hashes[1] + hashes[2]) >> 8;
        }
        const auto corner = [&](int k) { return grid_.to_grid(t[(first + k) % 3]) - shift; };
        const Box box = bounds_of(t);
        TileFace& face =
            faces.emplace_back(TileFace{.corners = {corner(0), corner(1), corner(2)}, .heights = {box.lo.y, box.hi.y}});
        if (kinds_[index] == TileFace::Kind::wall) continue;
        const Vec3 normal = area_normal(face.corners);
        if (normal.y <= 0) continue;
        face.kind = kinds_[index];
        face.area = area_of(index);
        // A floor with an area type wins over one without.
        face.rank = std::uint64_t(255 - face.area) << 56 | rank;
        face.rise_x = -normal.x / normal.y;
        face.rise_z = -normal.z / normal.y;
        face.base = face.corners[0].y - face.rise_x * face.corners[0].x - face.rise_z * face.corners[0].z;
    }
    return faces;
}

}  // namespace navbake::walk
