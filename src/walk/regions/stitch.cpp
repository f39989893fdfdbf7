// Regions are matched by the heights along their contours alone. Tiles therefore need not agree on anything to the bit.

#include "support/parallel.hpp"
#include "walk/regions/tile_regions.hpp"

namespace navbake::walk {
namespace {

/// Metres. The planes of two floor maps may each be off by half of this.
constexpr double kFloorMapError = 0.03;

constexpr Point point_at(int side, int line, int along) {
    return runs_along_z(side) ? Point{line, along} : Point{along, line};
}

constexpr auto kGridLine = [](const BoundaryRun& run) { return run.grid_line(); };

/// Where a run meets one that faces it.
struct Contact {
    const BoundaryRun* own;
    const BoundaryRun* other;
    int from, to;
};

class Stitcher {
public:
    Stitcher(const Tiles& tiles, const std::vector<TileRegions>& found, std::vector<TileRegion>& regions,
             const GridSettings& grid)
        : tiles_(tiles), found_(found), regions_(regions), grid_(grid) {}

    /// Changes only the tile's own regions.
    void stitch(std::size_t tile) {
        const std::vector<BoundaryRun>& runs = found_[tile].runs;
        if (runs.empty()) return;
        reserve_edges(runs);
        for (auto first = runs.begin(); first != runs.end();) {
            const std::span<const BoundaryRun> line = line_from(first, runs.end(), first->grid_line());
            stitch_line(tile, line);
            first += std::ssize(line);
        }
    }

private:
    /// Nearly every run becomes one edge.
    void reserve_edges(std::span<const BoundaryRun> runs) {
        const std::uint32_t first = std::ranges::min(runs, {}, &BoundaryRun::region).region;
        std::vector<std::uint32_t> counts(std::ranges::max(runs, {}, &BoundaryRun::region).region - first + 1);
        for (const BoundaryRun& run : runs) ++counts[run.region - first];
        for (std::uint32_t i = 0; i < counts.size(); ++i)
            regions_[first + i].edges.reserve(counts[i] + counts[i] / 16 + 4);
    }

    using Run = std::vector<BoundaryRun>::const_iterator;

    [[nodiscard]] static std::span<const BoundaryRun> line_from(Run first, Run end, std::pair<int, int> line) {
        return {first, std::find_if(first, end, [&](const BoundaryRun& run) { return run.grid_line() != line; })};
    }

    [[nodiscard]] std::span<const BoundaryRun> runs_on(std::uint32_t tile, int side, int line) const {
        if (tile == kNone) return {};
        const std::vector<BoundaryRun>& runs = found_[tile].runs;
        return line_from(std::ranges::lower_bound(runs, std::pair(side, line), {}, kGridLine), runs.end(),
                         {side, line});
    }

    /// The height of the run's sample that is nearest to a place along its line.
    [[nodiscard]] double height(const BoundaryRun& run, int along) const {
        const int line = run.line - (faces_higher(run.side) ? 1 : 0);
        return regions_[run.region].floor.height(point_at(run.side, line, std::clamp(along, run.from, run.to - 1)));
    }

    void find_contacts(std::span<const BoundaryRun> own, std::span<const BoundaryRun> facing) {
        const double climb = grid_.climb + kFloorMapError * grid_.scale;
        for (const BoundaryRun& a : own) {
            for (const BoundaryRun& b : facing) {
                const int from = std::max(a.from, b.from), to = std::min(a.to, b.to);
                if (from > to || a.region == b.region) continue;
                if (std::abs(height(a, from) - height(b, from)) > climb) {
                    regions_[a.region].overlapping.push_back(b.region);
                } else if (from < to) {
                    contacts_.push_back({.own = &a, .other = &b, .from = from, .to = to});
                }
            }
        }
    }

    /// An agent that climbs more than half its height can have two floors to step to. A portal has only one far side.
    [[nodiscard]] bool is_ambiguous(const Contact& contact) const {
        return std::any_of(contacts_.begin(), contacts_.end(), [&](const Contact& c) {
            return (c.own == contact.own) != (c.other == contact.other) && c.from < contact.to && contact.from < c.to;
        });
    }

    void stitch_line(std::size_t tile, std::span<const BoundaryRun> own) {
        const int side = own[0].side, line = own[0].line;
        contacts_.clear();
        if (line % kTileSamples != 0) {
            if (found_[tile].regions.size() > 1) find_contacts(own, runs_on(std::uint32_t(tile), opposite(side), line));
        } else {
            for (int along = -1; along <= 1; ++along) {
                const Point place = tiles_.place(tile) + kSides[side] + point_at(side, 0, along);
                find_contacts(own, runs_on(tiles_.find(place), opposite(side), line));
            }
        }
        std::ranges::stable_sort(contacts_, {}, &Contact::from);

        const Point limit = faces_higher(side) ? grid_.crop.hi : grid_.crop.lo;
        const std::uint32_t nothing = line == (runs_along_z(side) ? limit.x : limit.z) ? kCropped : kWall;
        for (const BoundaryRun& run : own) {
            int done = run.from;
            for (const Contact& contact : contacts_) {
                if (contact.own != &run) continue;
                if (is_ambiguous(contact)) {
                    regions_[run.region].overlapping.push_back(contact.other->region);
                    continue;
                }
                add_edge(run, done, contact.from, nothing);
                add_edge(run, contact.from, contact.to, contact.other->region);
                done = contact.to;
            }
            add_edge(run, done, run.to, nothing);
        }
    }

    void add_edge(const BoundaryRun& run, int from, int to, std::uint32_t beyond) {
        if (from == to) return;
        if (run.side >= 2) std::swap(from, to);
        regions_[run.region].edges.push_back(
            {point_at(run.side, run.line, from), point_at(run.side, run.line, to), beyond, run.slopes});
    }

    const Tiles& tiles_;
    const std::vector<TileRegions>& found_;
    std::vector<TileRegion>& regions_;
    const GridSettings& grid_;
    std::vector<Contact> contacts_;
};

}  // namespace

std::vector<TileRegion> stitch(const Tiles& tiles, std::vector<TileRegions> found, const GridSettings& grid) {
    std::vector<TileRegion> regions;
    std::size_t count = 0;
    for (const TileRegions& tile : found) count += tile.regions.size();
    regions.reserve(count);
    for (TileRegions& tile : found) {
        const auto first = std::uint32_t(regions.size());
        for (BoundaryRun& run : tile.runs) run.region += first;
        for (TileRegion& region : tile.regions) {
            for (std::uint32_t& other : region.overlapping) other += first;
            regions.push_back(std::move(region));
        }
    }
    parallel_for(found.size(), [&](std::size_t tile) { Stitcher(tiles, found, regions, grid).stitch(tile); });
    for (TileRegion& region : regions) sort_unique(region.overlapping);
    return regions;
}

}  // namespace navbake::walk
