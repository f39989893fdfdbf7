#include "walk/patches.hpp"

#include "support/avx2.hpp"

namespace navbake::walk {
namespace {

/// Ground that winds over itself is peeled in layers this thick, so that cuts fall on stairs and not across floors.
constexpr double kPeel = 0.3;

/// Connected open dots of one span. A span's first clump has the span's own index, and may be empty.
struct Clump {
    Mask dots = 0;
    std::uint32_t patch = kNone, span = 0;
    /// The span's next clump.
    std::uint32_t sibling = kNone;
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
    if (!crop.heights.overlaps(span.heights)) return 0;
    const Point corner = field.origin + span.cell * kCellDots, lo = crop.lo - corner, hi = crop.hi - corner;
    if (std::max(lo.x, lo.z) <= 0 && std::min(hi.x, hi.z) >= kCellDots) return kAllDots;
    Mask inside = 0;
    for (int z = std::max(lo.z, 0); z < std::min(hi.z, kCellDots); ++z) inside |= row_mask(z, lo.x, hi.x - 1);
    return inside;
}

class PatchFinder {
public:
    PatchFinder(const Field& field, const Crop& crop, const Gait& gait)
        : field_(field),
          storey_(std::max(gait.climb, gait.height - gait.climb)),
          clumps_(field.spans.items.size()),
          floors_(field) {
        for (int z = field.border; z < field.border + kTileCells; ++z) {
            const std::uint32_t end = field.first_span({field.border + kTileCells, z});
            for (std::uint32_t span = field.first_span({field.border, z}); span < end; ++span) {
                Mask left = field.spans.items[span].open;
                if (left != 0 && crop.is_set) left &= within(crop, field, field.spans.items[span]);
                clumps_[span] = {.dots = connected_to_first(left), .span = span};
                for (left &= ~clumps_[span].dots; left != 0; left &= ~clumps_.back().dots) {
                    const std::uint32_t sibling = std::exchange(clumps_[span].sibling, std::uint32_t(clumps_.size()));
                    clumps_.push_back({.dots = connected_to_first(left), .span = span, .sibling = sibling});
                }
            }
        }
        members_.reserve(clumps_.size());
    }

    TilePatches find() {
        for (std::uint32_t first = 0; first < clumps_.size(); ++first) {
            if (clumps_[first].patch != kNone || clumps_[first].dots == 0) continue;
            if (!flood(first, false)) {
                for (const std::uint32_t member : members_) clumps_[member].patch = kNone;
                flood(first, true);
            }
            add_patch();
        }
        for (const std::uint32_t clump : shore_) {
            add_runs(clumps_[clump]);
            add_overlaps(clumps_[clump]);
        }
        join_runs();
        std::sort(result_.overlaps.begin(), result_.overlaps.end());
        result_.overlaps.erase(std::unique(result_.overlaps.begin(), result_.overlaps.end()), result_.overlaps.end());
        result_.overlaps.shrink_to_fit();
        return std::move(result_);
    }

private:
    [[nodiscard]] const Span& span_of(const Clump& clump) const { return field_.spans.items[clump.span]; }

    /// Calls `visit(index)` for each clump of a span.
    template <class Visit>
    void for_each_clump(std::uint32_t span, Visit&& visit) const {
        std::uint32_t clump = span;
        do {
            visit(clump);
        } while ((clump = clumps_[clump].sibling) != kNone);
    }

    /// Whether the patch is on another storey in or beside the span's cell.
    [[nodiscard]] bool would_tangle(const Span& span, std::uint32_t patch) const {
        // Only a patch that spans a storey can meet itself.
        if (spread(span.heights, flooded_) < storey_) return false;
        if (field_.end_span(span.cell) - field_.first_span(span.cell) == 1) return false;
        bool tangles = false;
        for (int z = -1; z <= 1; ++z) {
            const std::uint32_t end = field_.end_span(span.cell + Point{1, z});
            for (std::uint32_t other = field_.first_span(span.cell + Point{-1, z}); other < end; ++other) {
                for_each_clump(other, [&](std::uint32_t clump) {
                    if (clumps_[clump].patch == patch)
                        tangles |= spread(span.heights, field_.spans.items[other].heights) >= storey_;
                });
            }
        }
        return tangles;
    }

    /// Grows the next patch. Unless it is peeling, it gives up on meeting itself.
    bool flood(std::uint32_t first, bool peel) {
        const auto patch = std::uint32_t(result_.patches.size());
        const Span& start = span_of(clumps_[first]);
        members_.assign(1, first);
        flooded_ = start.heights;
        clumps_[first].patch = patch;
        // Where a patch meets itself, one of its storeys has a shore.
        const auto is_tangled = [&](std::uint32_t index) {
            return !clumps_[index].is_inland && would_tangle(span_of(clumps_[index]), patch);
        };
        const auto admit = [&](std::uint32_t index) {
            const Span& span = span_of(clumps_[index]);
            if (span.area != start.area) return;
            if (peel && (gap(span.heights, start.heights) > kPeel || would_tangle(span, patch))) return;
            clumps_[index].patch = patch;
            members_.push_back(index);
            flooded_.add(span.heights);
        };
        for (std::size_t next = 0; next < members_.size(); ++next) {
            Clump& clump = clumps_[members_[next]];
            const Span& span = span_of(clump);
            const auto is_whole = [&](std::uint32_t index) { return clumps_[index].dots == kAllDots; };
            if (clump.dots == kAllDots && span.is_inland() && span.odd_steps == kNone &&
                std::ranges::all_of(span.next, is_whole)) {
                clump.is_inland = true;
                for (const std::uint32_t index : span.next) {
                    if (clumps_[index].patch == patch) continue;
                    if (clumps_[index].patch == kNone) admit(index);
                    if (clumps_[index].patch != patch) clump.is_inland = false;
                }
            } else {
                clump.is_inland = false;
                field_.for_each_step(clump.span, [&](const Step& step) {
                    for_each_clump(step.to, [&](std::uint32_t index) {
                        if (clumps_[index].patch == kNone && (step.onto(clumps_[index].dots) & clump.dots) != 0)
                            admit(index);
                    });
                });
            }
            if (!peel && is_tangled(members_[next])) return false;
        }
        return peel || flooded_.size() < storey_ || std::ranges::none_of(members_, is_tangled);
    }

    /// Makes a patch of the clumps that were flooded last.
    void add_patch() {
        Point lo = span_of(clumps_[members_[0]]).cell, hi = lo;
        for (const std::uint32_t member : members_) {
            const Point cell = span_of(clumps_[member]).cell;
            lo = min(lo, cell);
            hi = max(hi, cell);
        }
        floors_.begin(lo, hi);
        // A whole clump is the least likely to graze a solid.
        const Clump* probed = &clumps_[members_[0]];
        for (const std::uint32_t member : members_) {
            const Clump& clump = clumps_[member];
            floors_.add(span_of(clump), clump.dots);
            if (!clump.is_inland) shore_.push_back(member);
            if (clump.dots == kAllDots) probed = &clump;
        }
        const Span& span = span_of(*probed);
        const Point probe = field_.origin + span.cell * kCellDots + dot_of(std::countr_zero(probed->dots));
        result_.patches.push_back({floors_.finish(), tile_of(probe), span.area, flooded_, probe});
    }

    void add_runs(const Clump& clump) {
        std::array<Mask, 4> rim{};
        for (int side = 0; side < 4; ++side) rim[side] = clump.dots & ~beside(clump.dots, side);
        field_.for_each_step(clump.span, [&](const Step& step) {
            for_each_clump(step.to, [&](std::uint32_t other) {
                if (clumps_[other].patch == clump.patch) rim[step.side] &= ~step.onto(clumps_[other].dots);
            });
        });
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
        const Point cell = span_of(clump).cell;
        for (std::uint32_t span = field_.first_span(cell); span < field_.end_span(cell); ++span) {
            for_each_clump(span, [&](std::uint32_t index) {
                const Clump& other = clumps_[index];
                if (other.patch == clump.patch || (other.dots & clump.dots) == 0) return;
                const auto recent =
                    std::span(result_.overlaps).last(std::min<std::size_t>(result_.overlaps.size(), 12));
                const std::pair<std::uint32_t, std::uint32_t> pair = std::minmax(clump.patch, other.patch);
                if (std::find(recent.begin(), recent.end(), pair) == recent.end()) result_.overlaps.push_back(pair);
            });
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
    std::vector<Clump> clumps_;
    /// The clumps of the patch that is growing, and their heights.
    std::vector<std::uint32_t> members_;
    Heights flooded_;
    /// The clumps that are not inland.
    std::vector<std::uint32_t> shore_;
    FloorMap::Builder floors_;
    TilePatches result_;
};

}  // namespace

TilePatches find_patches(const Field& field, const Crop& crop, const Gait& gait) {
    return vectorized([&] { return PatchFinder(field, crop, gait).find(); });
}

}  // namespace navbake::walk
