#include "walk/patches.hpp"

namespace navbake::walk {
namespace {

/// Ground that winds over itself is peeled in layers this thick, so that cuts fall on stairs and not across floors.
constexpr double kPeel = 0.3;

/// Connected open dots of one span.
struct Clump {
    Mask dots;
    std::uint32_t span, patch = kNone;
    /// It fills its cell, and has whole cells of its own patch on all sides.
    bool is_inland = false;
};

Mask connected_to_first(Mask dots) {
    if (dots == kAllDots) return dots;
    Mask grown = dots & (~dots + 1), before = 0;
    while (std::exchange(before, grown) != grown) {
        grown |= (beside(grown, 0) | beside(grown, 1) | beside(grown, 2) | beside(grown, 3)) & dots;
    }
    return grown;
}

Mask within(const Crop& crop, const Field& field, const Span& span) {
    if (span.open == 0 || !field.contains(span.cell, field.border) || !crop.heights.overlaps(span.heights)) return 0;
    const Point corner = field.origin + span.cell * kCellDots, lo = crop.lo - corner, hi = crop.hi - corner;
    if (std::max(lo.x, lo.z) <= 0 && std::min(hi.x, hi.z) >= kCellDots) return span.open;
    Mask inside = 0;
    for (int z = std::max(lo.z, 0); z < std::min(hi.z, kCellDots); ++z) inside |= row_mask(z, lo.x, hi.x - 1);
    return span.open & inside;
}

class PatchFinder {
public:
    PatchFinder(const Field& field, const Crop& crop, const Gait& gait)
        : field_(field), storey_(std::max(gait.climb, gait.height - gait.climb)) {
        clumps_.items.reserve(field.spans.items.size());
        for (std::uint32_t span = 0; span < field.spans.items.size(); ++span) {
            for (Mask left = within(crop, field, field.spans.items[span]); left != 0;
                 left &= ~clumps_.items.back().dots) {
                clumps_.items.push_back({connected_to_first(left), span});
            }
            clumps_.close();
        }
    }

    TilePatches find() {
        for (std::uint32_t first = 0; first < clumps_.items.size(); ++first) {
            if (clumps_.items[first].patch != kNone) continue;
            if (!flood(first, false)) {
                for (const std::uint32_t member : members_) clumps_.items[member].patch = kNone;
                flood(first, true);
            }
            result_.patches.emplace_back();
            sources_.emplace_back().reserve(members_.size() * 5 / 4);
        }
        describe_patches();
        for (const Clump& clump : clumps_.items) {
            if (clump.is_inland) continue;
            add_runs(clump);
            add_overlaps(clump);
        }
        join_runs();
        std::sort(result_.overlaps.begin(), result_.overlaps.end());
        result_.overlaps.erase(std::unique(result_.overlaps.begin(), result_.overlaps.end()), result_.overlaps.end());
        result_.overlaps.shrink_to_fit();
        return std::move(result_);
    }

private:
    [[nodiscard]] const Span& span_of(const Clump& clump) const { return field_.spans.items[clump.span]; }

    /// The clumps of the cells from `first` to `last`, which are in one row.
    [[nodiscard]] std::span<const Clump> clumps_in(Point first, Point last) const {
        const Clump* all = clumps_.items.data();
        return {all + clumps_.starts[field_.first_span(first)], all + clumps_.starts[field_.end_span(last)]};
    }

    /// Whether the patch is on another storey in or beside the span's cell.
    [[nodiscard]] bool would_tangle(const Span& span, std::uint32_t patch) const {
        // Only a patch that spans a storey can meet itself.
        if (spread(span.heights, flooded_) < storey_) return false;
        if (field_.end_span(span.cell) - field_.first_span(span.cell) == 1) return false;
        for (int z = -1; z <= 1; ++z) {
            for (const Clump& other : clumps_in(span.cell + Point{-1, z}, span.cell + Point{1, z})) {
                if (other.patch == patch && spread(span.heights, span_of(other).heights) >= storey_) return true;
            }
        }
        return false;
    }

    /// Grows the next patch. Unless it is peeling, it gives up on meeting itself.
    bool flood(std::uint32_t first, bool peel) {
        const auto patch = std::uint32_t(result_.patches.size());
        const Span& start = span_of(clumps_.items[first]);
        members_.assign(1, first);
        flooded_ = start.heights;
        clumps_.items[first].patch = patch;
        for (std::size_t next = 0; next < members_.size(); ++next) {
            Clump& clump = clumps_.items[members_[next]];
            int whole_sides = 0;
            for (const Step& step : field_.steps[clump.span]) {
                for (auto index = clumps_.starts[step.to], end = clumps_.starts[step.to + 1]; index < end; ++index) {
                    Clump& other = clumps_.items[index];
                    if (other.patch == kNone && (step.onto(other.dots) & clump.dots) != 0) {
                        const Span& span = span_of(other);
                        if (span.area != start.area || (peel && gap(span.heights, start.heights) > kPeel)) continue;
                        if (!would_tangle(span, patch)) {
                            other.patch = patch;
                            members_.push_back(index);
                            flooded_.add(span.heights);
                        } else if (!peel) {
                            return false;
                        }
                    }
                    if (other.patch == patch && other.dots == kAllDots) ++whole_sides;
                }
            }
            clump.is_inland = whole_sides == 4 && clump.dots == kAllDots && span_of(clump).is_inland;
        }
        return true;
    }

    void describe_patches() {
        for (const Clump& clump : clumps_.items) {
            const Span& span = span_of(clump);
            Patch& patch = result_.patches[clump.patch];
            // The fullest clump is the least likely to graze a solid.
            if (sources_[clump.patch].empty() || clump.dots == kAllDots) {
                patch.probe = field_.origin + span.cell * kCellDots + dot_of(std::countr_zero(clump.dots));
            }
            patch.area = span.area;
            patch.heights.add(span.heights);
            for (const Fragment& fragment : field_.fragments_of(span)) {
                const Mask dots = fragment.dots & clump.dots;
                if (dots == 0) continue;
                FloorMap::Source& source = sources_[clump.patch].emplace_back();
                source.cell = span.cell, source.dots = dots, source.face = fragment.face;
            }
        }
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            result_.patches[index].floor = FloorMap(field_, sources_[index]);
            result_.patches[index].tile = tile_of(result_.patches[index].probe);
        }
    }

    void add_runs(const Clump& clump) {
        std::array<Mask, 4> rim{};
        for (int side = 0; side < 4; ++side) rim[side] = clump.dots & ~beside(clump.dots, side);
        for (const Step& step : field_.steps[clump.span]) {
            for (const Clump& other : clumps_[step.to]) {
                if (other.patch == clump.patch) rim[step.side] &= ~step.onto(other.dots);
            }
        }
        const Point corner = field_.origin + span_of(clump).cell * kCellDots;
        for (int side = 0; side < 4; ++side) {
            const bool along_z = kSides[side].x != 0;
            const int onwards = along_z ? 1 : 2, stride = along_z ? 8 : 1;
            const Mask starts = rim[side] & ~beside(rim[side], opposite(onwards)), goes_on = beside(rim[side], onwards);
            for_each_bit(starts, [&](int bit) {
                int size = 1;
                while (has(goes_on, bit + (size - 1) * stride)) ++size;
                const Point dot = corner + dot_of(bit);
                const int line = (along_z ? dot.x : dot.z) + (kSides[side].x + kSides[side].z > 0 ? 1 : 0);
                const int from = along_z ? dot.z : dot.x;
                result_.runs.push_back({side, line, from, from + size, clump.patch});
            });
        }
    }

    /// Where two patches overlap, the rim of one lies in the other, so that inland clumps need not look.
    void add_overlaps(const Clump& clump) {
        for (const Clump& other : clumps_in(span_of(clump).cell, span_of(clump).cell)) {
            if (other.patch == clump.patch || (other.dots & clump.dots) == 0) continue;
            const auto recent = std::span(result_.overlaps).last(std::min<std::size_t>(result_.overlaps.size(), 12));
            const std::pair<std::uint32_t, std::uint32_t> pair = std::minmax(clump.patch, other.patch);
            if (std::find(recent.begin(), recent.end(), pair) == recent.end()) result_.overlaps.push_back(pair);
        }
    }

    void join_runs() {
        std::vector<Run>& runs = result_.runs;
        // Dealing them to their lines first leaves only short lists to sort.
        std::vector<std::pair<std::uint32_t, Run>> dealt;
        dealt.reserve(runs.size());
        const Point corner = field_.origin + Point{field_.border, field_.border} * kCellDots;
        for (const Run& run : runs) {
            dealt.emplace_back(run.side * (kTileDots + 1) + run.line - (kSides[run.side].x != 0 ? corner.x : corner.z),
                               run);
        }
        Lists<Run> lines = Lists<Run>::grouped(std::size_t{4} * (kTileDots + 1), dealt);
        runs = std::move(lines.items);
        for (std::size_t line = 0; line < lines.size(); ++line) {
            std::sort(runs.begin() + lines.starts[line], runs.begin() + lines.starts[line + 1],
                      [](const Run& a, const Run& b) { return std::tie(a.patch, a.from) < std::tie(b.patch, b.from); });
        }
        std::size_t kept = 0;
        for (const Run& run : runs) {
            Run* last = kept > 0 ? &runs[kept - 1] : nullptr;
            if (last != nullptr && last->side == run.side && last->line == run.line && last->patch == run.patch &&
                last->to == run.from) {
                last->to = run.to;
            } else {
                runs[kept++] = run;
            }
        }
        runs.resize(kept);
        runs.shrink_to_fit();
    }

    const Field& field_;
    /// Neighbouring dots that no step joins differ by at least this much.
    double storey_;
    /// For each span.
    Lists<Clump> clumps_;
    /// The clumps of the patch that is growing, and their heights.
    std::vector<std::uint32_t> members_;
    Heights flooded_;
    /// For each patch.
    std::vector<std::vector<FloorMap::Source>> sources_;
    TilePatches result_;
};

}  // namespace

TilePatches find_patches(const Field& field, const Crop& crop, const Gait& gait) {
    return PatchFinder(field, crop, gait).find();
}

}  // namespace navbake::walk
