#include "walk/regions/tile_regions.hpp"

namespace navbake::walk {
namespace {

/// Metres. Ground that overlaps itself is split into layers this thick, so that cuts fall on stairs, not across floors.
constexpr double kLayerThickness = 0.3;
/// A floor that rises less, about five degrees, does not count as sloping.
constexpr double kLevelGradient = 0.09;

/// Connected walkable samples of one span. A span's first component has the span's own index, and may be empty.
struct SpanComponent {
    Mask samples = 0;
    std::uint32_t region = kNone, span = 0;
    /// The span's next component.
    std::uint32_t sibling = kNone;
    /// It fills its block, and has whole blocks of its own region on all sides.
    bool is_interior = false;
};

Mask connected_to_first(Mask samples) {
    if (samples == kAllSamples) return samples;
    Mask grown = samples & (~samples + 1), before = 0;
    while (std::exchange(before, grown) != grown) {
        grown |= (beside(grown, 0) | beside(grown, 1) | beside(grown, 2) | beside(grown, 3)) & samples;
    }
    return grown;
}

Mask within(const Crop& crop, const Heightfield& field, const Span& span) {
    if (!crop.heights.overlaps(span.heights)) return 0;
    const Point corner = field.origin + span.block * kBlockSamples, lo = crop.lo - corner, hi = crop.hi - corner;
    if (std::max(lo.x, lo.z) <= 0 && std::min(hi.x, hi.z) >= kBlockSamples) return kAllSamples;
    Mask inside = 0;
    for (int z = std::max(lo.z, 0); z < std::min(hi.z, kBlockSamples); ++z) inside |= row_mask(z, lo.x, hi.x - 1);
    return inside;
}

class RegionBuilder {
public:
    RegionBuilder(const Heightfield& field, const GridSettings& grid)
        : field_(field),
          storey_(std::max(grid.climb, grid.height - grid.climb)),
          layer_thickness_(kLayerThickness * grid.scale),
          level_gradient_(kLevelGradient * grid.sample_size),
          components_(field.spans.items.size()),
          floors_(field, grid) {
        field.for_each_tile_span([&](std::uint32_t span) {
            Mask left = field.spans.items[span].walkable;
            if (left != 0 && grid.crop.is_set) left &= within(grid.crop, field, field.spans.items[span]);
            components_[span] = {.samples = connected_to_first(left), .span = span};
            for (left &= ~components_[span].samples; left != 0; left &= ~components_.back().samples) {
                const std::uint32_t sibling =
                    std::exchange(components_[span].sibling, std::uint32_t(components_.size()));
                components_.push_back({.samples = connected_to_first(left), .span = span, .sibling = sibling});
            }
        });
        members_.reserve(components_.size());
    }

    TileRegions find() {
        for (std::uint32_t first = 0; first < components_.size(); ++first) {
            if (components_[first].region != kNone || components_[first].samples == 0) continue;
            if (!flood(first, false)) {
                for (const std::uint32_t member : members_) components_[member].region = kNone;
                flood(first, true);
            }
            add_region();
        }
        last_overlapped_by_.assign(result_.regions.size(), kNone);
        for (const std::uint32_t component : border_) {
            add_runs(components_[component]);
            add_overlaps(components_[component]);
        }
        for (TileRegion& region : result_.regions) sort_unique(region.overlapping);
        join_runs();
        return std::move(result_);
    }

private:
    [[nodiscard]] const Span& span_of(const SpanComponent& component) const {
        return field_.spans.items[component.span];
    }

    /// Calls `visit(index)` for each component of a span.
    template <class Visit>
    void for_each_component(std::uint32_t span, Visit&& visit) const {
        visit(span);
        for (std::uint32_t next = components_[span].sibling; next != kNone; next = components_[next].sibling)
            visit(next);
    }

    /// Whether the region is on another storey in or beside the span's block.
    [[nodiscard]] bool overlaps_itself(const Span& span, std::uint32_t region) const {
        // Only a region that spans a storey can overlap itself.
        if (spread(span.heights, flooded_) < storey_) return false;
        if (field_.end_span(span.block) - field_.first_span(span.block) == 1) return false;
        bool overlaps = false;
        for (int around = 0; around < 9; ++around) {
            // A block's spans come from the top down, and the region lies within `flooded_`.
            const Point block = span.block + Point{around % 3 - 1, around / 3 - 1};
            const Span *const all = field_.spans.items.data(), *const end = all + field_.end_span(block);
            const auto is_above = [&](const Span& other) { return other.heights.hi > flooded_.hi; };
            for (const Span* other = std::partition_point(all + field_.first_span(block), end, is_above);
                 other != end && other->heights.hi >= flooded_.lo; ++other) {
                for_each_component(std::uint32_t(other - all), [&](std::uint32_t component) {
                    if (components_[component].region == region)
                        overlaps |= spread(span.heights, other->heights) >= storey_;
                });
            }
        }
        return overlaps;
    }

    /// Flood-fills the next region: one layer of it, or else all of it. The latter returns false on a self-overlap.
    bool flood(std::uint32_t first, bool in_layers) {
        const auto region = std::uint32_t(result_.regions.size());
        const Span& start = span_of(components_[first]);
        members_.assign(1, first);
        flooded_ = start.heights;
        components_[first].region = region;
        // Where a region overlaps itself, one of its storeys has a border component.
        const auto is_self_overlap = [&](std::uint32_t index) {
            return !components_[index].is_interior && overlaps_itself(span_of(components_[index]), region);
        };
        const auto admit = [&](std::uint32_t index) {
            const Span& span = span_of(components_[index]);
            if (span.area != start.area || span.zone != start.zone) return;
            if (in_layers && (gap(span.heights, start.heights) > layer_thickness_ || overlaps_itself(span, region)))
                return;
            components_[index].region = region;
            members_.push_back(index);
            flooded_.add(span.heights);
        };
        for (std::size_t next = 0; next < members_.size(); ++next) {
            SpanComponent& component = components_[members_[next]];
            const Span& span = span_of(component);
            const auto is_whole = [&](std::uint32_t index) { return components_[index].samples == kAllSamples; };
            if (component.samples == kAllSamples && span.is_interior() && span.extra_connections == kNone &&
                std::ranges::all_of(span.next, is_whole)) {
                component.is_interior = true;
                for (const std::uint32_t index : span.next) {
                    if (components_[index].region == region) continue;
                    if (components_[index].region == kNone) admit(index);
                    if (components_[index].region != region) component.is_interior = false;
                }
            } else {
                component.is_interior = false;
                field_.for_each_connection(component.span, [&](const Connection& connection) {
                    for_each_component(connection.to, [&](std::uint32_t index) {
                        if (components_[index].region == kNone &&
                            (connection.onto(components_[index].samples) & component.samples) != 0)
                            admit(index);
                    });
                });
            }
            if (!in_layers && is_self_overlap(members_[next])) return false;
        }
        return in_layers || flooded_.size() < storey_ || std::ranges::none_of(members_, is_self_overlap);
    }

    /// Makes a region of the components that were flooded last.
    void add_region() {
        Point lo = span_of(components_[members_[0]]).block, hi = lo;
        for (const std::uint32_t member : members_) {
            const Point block = span_of(components_[member]).block;
            lo = min(lo, block);
            hi = max(hi, block);
        }
        floors_.begin(lo, hi);
        // A whole component is the least likely to touch a solid.
        const SpanComponent* inner = &components_[members_[0]];
        for (const std::uint32_t member : members_) {
            const SpanComponent& component = components_[member];
            floors_.add(span_of(component), component.samples);
            if (!component.is_interior) border_.push_back(member);
            if (component.samples == kAllSamples) inner = &component;
        }
        const Span& span = span_of(*inner);
        const Point inner_sample =
            field_.origin + span.block * kBlockSamples + sample_of(std::countr_zero(inner->samples));
        result_.regions.push_back({.floor = floors_.finish(),
                                   .tile = tile_of(inner_sample),
                                   .area = span.area,
                                   .marks = field_.zones[span.zone],
                                   .heights = flooded_,
                                   .inner_sample = inner_sample});
    }

    void add_runs(const SpanComponent& component) {
        std::array<Mask, 4> boundary{};
        for (int side = 0; side < 4; ++side) boundary[side] = component.samples & ~beside(component.samples, side);
        field_.for_each_connection(component.span, [&](const Connection& connection) {
            for_each_component(connection.to, [&](std::uint32_t other) {
                if (components_[other].region == component.region)
                    boundary[connection.side] &= ~connection.onto(components_[other].samples);
            });
        });
        const Point corner = field_.origin + span_of(component).block * kBlockSamples;
        const bool slopes = span_of(component).heights.size() > 0 &&
                            field_.faces[field_.fragments_of(span_of(component))[0].face].gradient() > level_gradient_;
        for (int side = 0; side < 4; ++side) {
            const bool along_z = runs_along_z(side);
            const int onwards = along_z ? 1 : 2, stride = along_z ? 8 : 1;
            const Mask starts = boundary[side] & ~beside(boundary[side], opposite(onwards));
            const Mask goes_on = beside(boundary[side], onwards);
            for_each_bit(starts, [&](int bit) {
                int size = 1;
                while (has(goes_on, bit + (size - 1) * stride)) ++size;
                const Point sample = corner + sample_of(bit);
                const int line = (along_z ? sample.x : sample.z) + (faces_higher(side) ? 1 : 0);
                const int from = along_z ? sample.z : sample.x;
                result_.runs.push_back({.side = side,
                                        .line = line,
                                        .from = from,
                                        .to = from + size,
                                        .region = component.region,
                                        .slopes = slopes});
            });
        }
    }

    /// Where two regions overlap, the contour of one lies in the other, so interior components are skipped.
    void add_overlaps(const SpanComponent& component) {
        const Point block = span_of(component).block;
        for (std::uint32_t span = field_.first_span(block); span < field_.end_span(block); ++span) {
            for_each_component(span, [&](std::uint32_t index) {
                const SpanComponent& other = components_[index];
                if (other.region == component.region || (other.samples & component.samples) == 0) return;
                if (std::exchange(last_overlapped_by_[other.region], component.region) == component.region) return;
                result_.regions[component.region].overlapping.push_back(other.region);
                result_.regions[other.region].overlapping.push_back(component.region);
            });
        }
    }

    void join_runs() {
        std::vector<BoundaryRun>& runs = result_.runs;
        // A counting sort by line leaves only short lists to sort.
        std::vector<std::pair<std::uint32_t, BoundaryRun>> binned;
        binned.reserve(runs.size());
        const Point corner = field_.tile_corner();
        for (const BoundaryRun& run : runs) {
            const int line = run.line - (runs_along_z(run.side) ? corner.x : corner.z);
            binned.emplace_back(run.side * (kTileSamples + 1) + line, run);
        }
        auto [starts, sorted] = Lists<BoundaryRun>::grouped(std::size_t{4} * (kTileSamples + 1), binned);
        const auto order = [](const BoundaryRun& run) { return std::pair(run.region, run.from); };
        for (std::size_t line = 0; line + 1 < starts.size(); ++line)
            std::ranges::sort(sorted.begin() + starts[line], sorted.begin() + starts[line + 1], {}, order);

        runs.clear();
        for (const BoundaryRun& run : sorted) {
            const bool same_line = !runs.empty() && runs.back().grid_line() == run.grid_line();
            if (same_line && runs.back().region == run.region && runs.back().to == run.from) {
                runs.back().to = run.to;
                runs.back().slopes |= run.slopes;
            } else {
                runs.push_back(run);
            }
        }
        runs.shrink_to_fit();
    }

    const Heightfield& field_;
    /// Neighbouring samples that are not connected differ by at least this many metres.
    double storey_;
    double layer_thickness_;
    /// In metres for each sample.
    double level_gradient_;
    std::vector<SpanComponent> components_;
    /// The components of the region that is growing, and their heights.
    std::vector<std::uint32_t> members_;
    HeightRange flooded_;
    /// The components that are not interior, one region after another.
    std::vector<std::uint32_t> border_;
    /// By region.
    std::vector<std::uint32_t> last_overlapped_by_;
    FloorMap::Builder floors_;
    TileRegions result_;
};

}  // namespace

[[gnu::flatten]] TileRegions build_tile_regions(const Heightfield& field, const GridSettings& grid) {
    return RegionBuilder(field, grid).find();
}

}  // namespace navbake::walk
