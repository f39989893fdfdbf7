#include "walk/slabs.hpp"

#include <map>

#include "geometry/components.hpp"
#include "voxel/solids.hpp"

namespace navbake::walk {
namespace {

/// Intricate ground is cut into blocks of this many tiles a side, once a slab has so many edges, so that all threads
/// have work.
constexpr int kBlockTiles = 8;
constexpr std::size_t kManyEdges = 100'000;

struct Border {
    bool leaves_block;
    std::int64_t length;
    std::uint32_t a, b;
};

std::vector<Border> borders_in_joining_order(std::span<const Patch> patches, const std::vector<bool>& left_out) {
    const auto block = [](Point tile) {
        return Point{floor_to_int(double(tile.x) / kBlockTiles), floor_to_int(double(tile.z) / kBlockTiles)};
    };
    std::vector<Border> borders;
    for (std::uint32_t a = 0; a < patches.size(); ++a) {
        if (left_out[a]) continue;
        std::map<std::uint32_t, std::int64_t> lengths;
        for (const Edge& edge : patches[a].edges) {
            if (edge.beyond >= a || patches[edge.beyond].area != patches[a].area) continue;
            lengths[edge.beyond] += std::abs(edge.to.x - edge.from.x) + std::abs(edge.to.z - edge.from.z);
        }
        for (const auto& [b, length] : lengths) {
            borders.push_back({block(patches[a].tile) != block(patches[b].tile), length, a, b});
        }
    }
    std::stable_sort(borders.begin(), borders.end(),
                     [](const Border& p, const Border& q) { return p.length > q.length; });
    return borders;
}

/// A slab in the making.
struct Group {
    IntBox tiles;
    std::size_t edges = 0;
    std::vector<std::uint32_t> rivals;
};

Components group_patches(std::span<const Patch> patches, const std::vector<bool>& left_out) {
    std::vector<Group> groups;
    for (const Patch& patch : patches) {
        const Int3 tile{patch.tile.x, 0, patch.tile.z};
        groups.push_back({{tile, tile}, patch.edges.size(), patch.rivals});
    }
    Components joined(patches.size());
    const auto try_joining = [&](const Border& border, std::size_t most_edges) {
        std::uint32_t small = joined.root(border.a), large = joined.root(border.b);
        if (small == large || groups[small].edges + groups[large].edges > most_edges) return;
        if (groups[small].rivals.size() > groups[large].rivals.size()) std::swap(small, large);
        IntBox tiles = groups[small].tiles;
        tiles.add(groups[large].tiles);
        if (std::max(tiles.size().x, tiles.size().z) >= kMostSlabTiles) return;
        const std::vector<std::uint32_t>& rivals = groups[small].rivals;
        if (std::any_of(rivals.begin(), rivals.end(),
                        [&](std::uint32_t rival) { return joined.root(rival) == large; })) {
            return;
        }
        Group both{tiles, groups[small].edges + groups[large].edges, std::move(groups[large].rivals)};
        both.rivals.insert(both.rivals.end(), rivals.begin(), rivals.end());
        groups[small] = {};
        joined.join(small, large);
        groups[joined.root(small)] = std::move(both);
    };

    const std::vector<Border> borders = borders_in_joining_order(patches, left_out);
    std::size_t edges = 0;
    for (const Patch& patch : patches) edges += patch.edges.size();
    const bool in_blocks = edges > 2 * kManyEdges;
    for (const Border& border : borders) {
        if (!in_blocks || !border.leaves_block) try_joining(border, SIZE_MAX);
    }
    for (const Border& border : borders) {
        if (in_blocks && border.leaves_block) try_joining(border, kManyEdges);
    }
    return joined;
}

}  // namespace

std::vector<bool> find_buried(std::span<const Patch> patches, std::span<const Triangle> solids, const Gait& gait) {
    Components joined(patches.size());
    for (std::uint32_t index = 0; index < patches.size(); ++index) {
        for (const Edge& edge : patches[index].edges) {
            if (edge.beyond < index) joined.join(index, edge.beyond);
        }
    }
    // No face crosses the agent's body, so that one point of it answers for all connected ground.
    const Components::Labels islands = joined.labels();
    std::vector<Vec3> probes(islands.count);
    for (std::uint32_t index = 0; index < patches.size(); ++index) {
        const Patch& patch = patches[index];
        const double chest = patch.floor.height(patch.probe) + (gait.climb + gait.height) / 2;
        probes[islands.of[index]] = gait.to_metres(to_vec(patch.probe, chest) + Vec3{0.5, 0, 0.5});
    }
    const std::vector<bool> inside = voxel::inside_shell(solids, probes);
    std::vector<bool> buried(patches.size());
    for (std::uint32_t index = 0; index < patches.size(); ++index) buried[index] = inside[islands.of[index]];
    return buried;
}

Ground join_slabs(std::vector<Patch> patches, const std::vector<bool>& left_out) {
    Components joined = group_patches(patches, left_out);
    Ground ground{std::move(patches), {}, std::vector<std::uint32_t>(left_out.size(), kNone)};
    for (std::uint32_t index = 0; index < ground.patches.size(); ++index) {
        if (left_out[index]) continue;
        const std::uint32_t root = joined.root(index);
        if (root == index) ground.slabs.emplace_back();
        ground.slab_of[index] = root == index ? std::uint32_t(ground.slabs.size() - 1) : ground.slab_of[root];
        Slab& slab = ground.slabs[ground.slab_of[index]];
        slab.patches.push_back(index);
        slab.heights.add(ground.patches[index].heights);
        slab.area = ground.patches[index].area;
        for (const Edge& edge : ground.patches[index].edges) {
            if (edge.beyond < kCropped && joined.root(edge.beyond) != root) slab.fringe.push_back(edge.beyond);
        }
    }
    for (Slab& slab : ground.slabs) {
        std::sort(slab.fringe.begin(), slab.fringe.end());
        slab.fringe.erase(std::unique(slab.fringe.begin(), slab.fringe.end()), slab.fringe.end());
    }
    return ground;
}

std::span<const std::uint32_t> Ground::in_tiles(std::span<const std::uint32_t> among, Point first, Point last) const {
    const auto begin =
        std::ranges::partition_point(among, [&](std::uint32_t patch) { return patches[patch].tile < first; });
    return {begin, std::find_if(begin, among.end(), [&](std::uint32_t patch) { return patches[patch].tile > last; })};
}

std::optional<FloorMap::Sample> FloorReader::own(Point dot, Vec3 place) {
    for (const std::uint32_t patch : ground_.in_tiles(slab_.patches, tile_of(dot), tile_of(dot))) {
        if (const auto sample = ground_.patches[patch].floor.sample(dot, place)) {
            latest_ = &ground_.patches[patch].floor;
            return sample;
        }
    }
    return {};
}

FloorMap::Sample FloorReader::search(Point dot, Vec3 place) {
    for (const Point back : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        const bool touches = (back.x == 0 || place.x - dot.x < tolerance::kTransform) &&
                             (back.z == 0 || place.z - dot.z < tolerance::kTransform);
        if (const auto sample = touches ? own(dot - back, place) : std::nullopt) return *sample;
    }

    // The slab's nearest dot tells which storey is meant, among the neighbours that have floor here.
    std::optional<FloorMap::Sample> nearest;
    for (int ring = 1; !nearest && ring < kTileDots; ++ring) {
        for (int along = -ring; !nearest && along < ring; ++along) {
            for (const Point offset :
                 {Point{along, -ring}, Point{ring, along}, Point{-along, ring}, Point{-ring, -along}}) {
                if (!nearest) nearest = own(dot + offset, place);
            }
        }
    }
    const FloorMap::Sample hint = nearest.value_or(FloorMap::Sample{slab_.heights.lo, false});
    std::optional<FloorMap::Sample> best;
    for (const std::uint32_t patch : ground_.in_tiles(slab_.fringe, tile_of(dot), tile_of(dot))) {
        const auto sample = ground_.patches[patch].floor.sample(dot, place);
        if (sample && (!best || std::abs(sample->y - hint.y) < std::abs(best->y - hint.y))) best = sample;
    }
    return best.value_or(hint);
}

}  // namespace navbake::walk
