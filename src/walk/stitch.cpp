// Patches are matched by the heights along their rims alone. Tiles therefore need not agree on anything to the bit.

#include "support/parallel.hpp"
#include "walk/patches.hpp"

namespace navbake::walk {
namespace {

constexpr bool runs_along_z(int side) { return kSides[side].x != 0; }
constexpr bool faces_higher(int side) { return kSides[side].x + kSides[side].z > 0; }
constexpr Point point_at(int side, int line, int along) {
    return runs_along_z(side) ? Point{line, along} : Point{along, line};
}

/// Where a run meets one that faces it.
struct Contact {
    const Run* own;
    const Run* other;
    int from, to;
};

class Stitcher {
public:
    Stitcher(const Tiles& tiles, const std::vector<TilePatches>& found, std::vector<Patch>& patches, const Crop& crop,
             const Gait& gait)
        : tiles_(tiles), found_(found), patches_(patches), crop_(crop), gait_(gait) {}

    /// Changes only the tile's own patches.
    void stitch(std::size_t tile) {
        for (const auto& [a, b] : found_[tile].overlaps) {
            patches_[a].rivals.push_back(b);
            patches_[b].rivals.push_back(a);
        }
        const std::vector<Run>& runs = found_[tile].runs;
        for (auto first = runs.begin(); first != runs.end();) {
            const auto last = std::find_if(
                first, runs.end(), [&](const Run& run) { return run.side != first->side || run.line != first->line; });
            stitch_line(tile, {first, last});
            first = last;
        }
    }

private:
    [[nodiscard]] std::span<const Run> runs_on(std::uint32_t tile, int side, int line) const {
        if (tile == kNone) return {};
        const auto range = std::equal_range(
            found_[tile].runs.begin(), found_[tile].runs.end(), Run{side, line},
            [](const Run& a, const Run& b) { return std::tie(a.side, a.line) < std::tie(b.side, b.line); });
        return {range.first, range.second};
    }

    /// The height of the run's dot that is nearest to a place along its line.
    [[nodiscard]] double height(const Run& run, int along) const {
        const int line = run.line - (faces_higher(run.side) ? 1 : 0);
        return patches_[run.patch].floor.height(point_at(run.side, line, std::clamp(along, run.from, run.to - 1)));
    }

    void find_contacts(std::span<const Run> own, std::span<const Run> facing) {
        // Floor maps smooth their heights a little.
        const double climb = gait_.climb + 0.03;
        for (const Run& a : own) {
            for (const Run& b : facing) {
                const int from = std::max(a.from, b.from), to = std::min(a.to, b.to);
                if (from > to || a.patch == b.patch) continue;
                if (std::abs(height(a, from) - height(b, from)) > climb) {
                    patches_[a.patch].rivals.push_back(b.patch);
                } else if (from < to) {
                    contacts_.push_back({&a, &b, from, to});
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

    void stitch_line(std::size_t tile, std::span<const Run> own) {
        const int side = own[0].side, line = own[0].line;
        contacts_.clear();
        if (line % kTileDots != 0) {
            if (found_[tile].patches.size() > 1) find_contacts(own, runs_on(std::uint32_t(tile), opposite(side), line));
        } else {
            for (int along = -1; along <= 1; ++along) {
                const Point place = tiles_.place(tile) + kSides[side] + point_at(side, 0, along);
                find_contacts(own, runs_on(tiles_.find(place), opposite(side), line));
            }
        }
        std::sort(contacts_.begin(), contacts_.end(),
                  [](const Contact& a, const Contact& b) { return a.from < b.from; });

        const Point limit = faces_higher(side) ? crop_.hi : crop_.lo;
        const std::uint32_t nothing = line == (runs_along_z(side) ? limit.x : limit.z) ? kCropped : kWall;
        for (const Run& run : own) {
            int done = run.from;
            for (const Contact& contact : contacts_) {
                if (contact.own != &run) continue;
                if (is_ambiguous(contact)) {
                    patches_[run.patch].rivals.push_back(contact.other->patch);
                    continue;
                }
                add_edge(run, done, contact.from, nothing);
                add_edge(run, contact.from, done = contact.to, contact.other->patch);
            }
            add_edge(run, done, run.to, nothing);
        }
    }

    void add_edge(const Run& run, int from, int to, std::uint32_t beyond) {
        if (from == to) return;
        if (run.side >= 2) std::swap(from, to);
        patches_[run.patch].edges.push_back(
            {point_at(run.side, run.line, from), point_at(run.side, run.line, to), beyond});
    }

    const Tiles& tiles_;
    const std::vector<TilePatches>& found_;
    std::vector<Patch>& patches_;
    const Crop& crop_;
    const Gait& gait_;
    std::vector<Contact> contacts_;
};

}  // namespace

std::vector<Patch> stitch(const Tiles& tiles, std::vector<TilePatches> found, const Crop& crop, const Gait& gait) {
    std::vector<Patch> patches;
    for (TilePatches& tile : found) {
        const auto first = std::uint32_t(patches.size());
        for (Run& run : tile.runs) run.patch += first;
        for (auto& [patch, rival] : tile.overlaps) {
            patch += first;
            rival += first;
        }
        std::move(tile.patches.begin(), tile.patches.end(), std::back_inserter(patches));
    }
    parallel_for(found.size(), [&](std::size_t tile) { Stitcher(tiles, found, patches, crop, gait).stitch(tile); });
    for (Patch& patch : patches) {
        std::sort(patch.rivals.begin(), patch.rivals.end());
        patch.rivals.erase(std::unique(patch.rivals.begin(), patch.rivals.end()), patch.rivals.end());
    }
    return patches;
}

}  // namespace navbake::walk
