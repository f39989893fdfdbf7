#include "walk/cached_steps.hpp"

#include "support/cached.hpp"

namespace navbake::walk {

void serialize(auto& archive, TileRegion& region) {
    archive(region.floor, region.tile, region.area, region.marks, region.heights, region.inner_sample,
            region.overlapping);
}
void serialize(auto& archive, TileRegions& tile) { archive(tile.regions, tile.runs); }
void serialize(auto& archive, ConvexPartition& partition) {
    archive(partition.points, partition.polygons.starts, partition.polygons.items, partition.shared);
}
void serialize(auto& archive, Detail& detail) { archive(detail.points, detail.triangles, detail.fits); }

CachedSteps::CachedSteps(StepCache& cache, const scene::Scene& scene, const Tiles& tiles, const Agent& agent,
                         const GridSettings& grid)
    : cache_(cache),
      tiles_(tiles),
      grid_(grid),
      settings_(key_of("ground", numbers_of(agent), grid.crop.lo, grid.crop.hi, grid.crop.heights, grid.crop.is_set)),
      of_tile_(tiles.size()) {
    std::vector<Box> bounds;
    for (const scene::Volume& volume : scene.blocked_volumes) {
        bounds.push_back(bounds_of(volume.triangles));
        volumes_.push_back(key_of("blocked", volume.triangles));
    }
    // Regions name area volumes by their indices.
    for (std::size_t index = 0; index < scene.area_volumes.size(); ++index) {
        const scene::Volume& volume = scene.area_volumes[index];
        bounds.push_back(bounds_of(volume.triangles));
        volumes_.push_back(key_of("area", index, volume.name, volume.area, volume.triangles));
    }
    volume_bounds_ = BoxTree<double>(bounds);
}

TileRegions CachedSteps::tile(const Tiles& tiles, std::size_t tile, const Step<TileRegions>& run) {
    // Sums do not depend on the order of their terms.
    Digest contents;
    for (const std::uint32_t index : tiles.triangles_in(tile)) {
        const Triangle& t = tiles.triangle(index);
        const Vec3 role{double(tiles.area_of(index)), tiles.is_blocked(index) ? 1.0 : 0.0, 0};
        contents += digest_of_values<Vec3>({{t[0], t[1], t[2], role}});
    }
    const Box column = tiles.column(tile).grown(grid_.sample_size);
    volume_bounds_.for_each(column, [&](std::uint32_t volume) { contents += volumes_[volume]; });
    of_tile_[tile] = key_of("tile", settings_, tiles.place(tile), contents);
    return cached(cache_, of_tile_[tile], run);
}

ConvexPartition CachedSteps::partition(const ContourSet& contours, const Step<ConvexPartition>& run) {
    // Reading a file takes longer than cutting so few corners.
    constexpr std::uint32_t kFewNodes = 64;
    if (contours.size() < kFewNodes) return run();
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t index = 0; index < contours.size(); ++index) {
        const ContourSet::Node& node = contours[index];
        // The numbers of other layers change with every layer before them, and only tell portals from walls here.
        const std::uint32_t beyond = node.beyond < kCropped ? 0 : node.beyond;
        numbers.insert(numbers.end(), {std::uint32_t(node.at.x), std::uint32_t(node.at.z), node.next, node.traced_next,
                                       beyond, node.slopes ? 1U : 0U});
    }
    return cached(cache_, key_of("partition", settings_, digest_of_values<std::uint32_t>(numbers)), run);
}

void CachedSteps::before_detail(const RegionSet& ground) {
    ground_ = &ground;
    std::vector<std::uint64_t> seen(tiles_.size());
    for (const TileRegion& region : ground.regions) {
        const std::uint32_t tile = tiles_.find(region.tile);
        of_region_.push_back({of_tile_[tile].high, of_tile_[tile].low + seen[tile]++});
    }
}

void CachedSteps::add_floors(std::uint32_t layer, const Box& box, std::vector<Digest>& digests) const {
    const Box reach = box.grown(kFloorSearch + 1);
    const Point lo = tile_of({int(reach.lo.x), int(reach.lo.z)}), hi = tile_of({int(reach.hi.x), int(reach.hi.z)});
    for (const auto* regions : {&ground_->layers[layer].regions, &ground_->layers[layer].neighbours}) {
        for (int x = lo.x; x <= hi.x; ++x) {
            for (const std::uint32_t region : ground_->in_tiles(*regions, {x, lo.z}, {x, hi.z}))
                digests.push_back(of_region_[region]);
        }
        digests.emplace_back();
    }
}

std::vector<Detail> CachedSteps::detail(const PolyMesh& mesh, std::span<const std::uint32_t> polys,
                                        const Step<std::vector<Detail>>& run) {
    std::vector<Digest> digests{settings_};
    for (const std::uint32_t index : polys) {
        const Poly& poly = mesh.polys[index];
        const Polygon outline = mesh.outline(poly);
        digests.push_back(digest_of_values(outline.corners()));
        add_floors(poly.layer_region, outline.bounds(), digests);
        for (std::size_t edge = 0; edge < poly.corners.size(); ++edge) {
            if (mesh.layer_of_edge(poly, edge) == poly.layer_region) continue;
            digests.push_back({.low = edge + 1});
            add_floors(mesh.layer_of_edge(poly, edge), outline.bounds(), digests);
        }
    }
    return cached(cache_, key_of("detail", digests), run);
}

}  // namespace navbake::walk
