#include "walk/heightfield/area_volumes.hpp"

#include <numbers>

#include "blob/marks.hpp"
#include "geometry/footprint.hpp"
#include "voxel/solids.hpp"

namespace navbake::walk {
namespace {

/// In samples. The square of a sample must enter a volume by this much, so that one which only shares a side does not.
constexpr double kLeastOverlap = 0.02;

/// The samples of one span that one volume marks. `inside` is part of `near`.
struct SpanMarks {
    std::uint32_t span, volume;
    Mask near = 0, inside = 0;
};

/// Whether some point of the square round `centre` is within `reach` of the footprint. `away` is the centre's distance.
bool square_reaches(const Polygon& footprint, Vec3 centre, double away, double reach) {
    constexpr double kHalf = 0.5 - kLeastOverlap;
    if (away <= reach + kHalf) return true;
    if (away > reach + kHalf * std::numbers::sqrt2) return false;
    const Polygon square = box_side(Box{centre, centre}.grown(kHalf), 1, true);
    return footprint_distance(square, footprint) <= reach + tolerance::kTransform;
}

/// One volume in the coordinates of one field.
class VolumeInField {
public:
    VolumeInField(const blob::AreaVolume& volume, const Heightfield& field, const GridSettings& grid)
        : field_(field),
          reach_(grid.clearance - std::numbers::sqrt2 / 2 + 2 * kLeastOverlap),
          height_(grid.height),
          // A volume that ends level with a floor marks it, unless it is tall enough to belong to the storey below.
          lift_((volume.bounds.size().y < grid.height ? -grid.scale : grid.scale) * tolerance::kNegligible) {
        for (Triangle triangle : volume.triangles) {
            for (Vec3& corner : triangle) corner = grid.to_grid(corner) - to_vec(field.origin);
            triangles_.push_back(triangle);
        }
    }

    void find(std::uint32_t volume, std::vector<SpanMarks>& found) const {
        const std::size_t first = found.size();
        const Box bounds = bounds_of(triangles_);
        const auto block_at = [&](double samples) {
            return std::clamp(floor_to_int(samples / kBlockSamples), field_.border, field_.border + kTileBlocks - 1);
        };
        for (int z = block_at(bounds.lo.z - reach_); z <= block_at(bounds.hi.z + reach_); ++z) {
            const std::uint32_t end = field_.end_span({block_at(bounds.hi.x + reach_), z});
            for (std::uint32_t span = field_.first_span({block_at(bounds.lo.x - reach_), z}); span < end; ++span) {
                const Span& own = field_.spans.items[span];
                if (own.floor != 0 && body_over(own.heights).overlaps({bounds.lo.y, bounds.hi.y}))
                    found.push_back({span, volume});
            }
        }
        const std::span marks = std::span(found).subspan(first);
        for (SpanMarks& some : marks) add_surface(some);
        add_interior(marks);
    }

private:
    [[nodiscard]] HeightRange body_over(HeightRange floor) const { return {floor.lo + lift_, floor.hi + height_}; }

    /// Marks the samples where the body meets a triangle.
    void add_surface(SpanMarks& marks) const {
        const Span& span = field_.spans.items[marks.span];
        const HeightRange any_body = body_over(span.heights);
        const double half_block = kBlockSamples / std::numbers::sqrt2;
        for (const Triangle& triangle : triangles_) {
            if (marks.inside == span.floor) return;
            const Box bounds = bounds_of(triangle);
            const Vec3 middle = to_vec(block_centre(span.block), bounds.lo.y);
            if (distance_squared(bounds, middle) > (reach_ + half_block) * (reach_ + half_block)) continue;
            Polygon part = between_heights(triangle, any_body.lo, any_body.hi);
            if (part.empty()) continue;
            const double from_middle = footprint_distance(part, middle);
            if (from_middle > reach_ + half_block) continue;

            const bool follows_floor = bounds.lo.y < span.heights.hi + lift_ || bounds.hi.y > span.heights.lo + height_;
            const Mask unknown = span.floor & ~(from_middle > half_block ? marks.near : marks.inside);
            for_each_bit(unknown, [&](int bit) {
                if (follows_floor && span.heights.size() > 0) {
                    const double y = field_.height(span, bit);
                    part = between_heights(triangle, y + lift_, y + height_);
                    if (part.empty()) return;
                }
                const Vec3 centre = sample_centre(span.block * kBlockSamples + sample_of(bit));
                const double away = footprint_distance(part, centre);
                if (square_reaches(part, centre, away, 0)) marks.inside |= Mask{1} << bit;
                if (!has(marks.near, bit) && square_reaches(part, centre, away, reach_)) marks.near |= Mask{1} << bit;
            });
        }
    }

    /// Marks the samples where the body is wholly inside. Where no triangle is near a span, one sample tells for all.
    void add_interior(std::span<SpanMarks> marks) const {
        std::vector<Vec3> probes;
        std::vector<std::pair<SpanMarks*, Mask>> answers_for;
        for (SpanMarks& some : marks) {
            const Span& span = field_.spans.items[some.span];
            const bool is_uniform = some.near == 0;
            for_each_bit(is_uniform ? span.floor & -span.floor : span.floor & ~some.inside, [&](int bit) {
                const Point sample = span.block * kBlockSamples + sample_of(bit);
                probes.push_back(sample_centre(sample, field_.height(span, bit) + height_ / 2));
                answers_for.emplace_back(&some, is_uniform ? span.floor : Mask{1} << bit);
            });
        }
        const std::vector<bool> is_inside = voxel::inside_shell(triangles_, probes);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const auto [some, samples] = answers_for[i];
            if (!is_inside[i]) continue;
            some->inside |= samples;
            some->near |= samples;
        }
    }

    const Heightfield& field_;
    std::vector<Triangle> triangles_;
    /// The radius, in samples.
    double reach_;
    double height_, lift_;
};

/// The samples of a span, grouped by their marks. `found` is in order of volume.
std::vector<std::pair<Mask, blob::Marks>> group_by_marks(Mask floor, std::span<const SpanMarks> found) {
    std::vector<std::pair<Mask, blob::Marks>> groups{{floor, {}}};
    for (const SpanMarks& some : found) {
        for (std::size_t i = 0, count = groups.size(); i < count; ++i) {
            for (const bool is_inside : {false, true}) {
                const Mask samples = groups[i].first & (is_inside ? some.inside : some.near & ~some.inside);
                if (samples == 0) continue;
                groups[i].first &= ~samples;
                blob::Marks marks = groups[i].second;
                marks.push_back({some.volume, is_inside});
                groups.emplace_back(samples, std::move(marks));
            }
        }
        std::erase_if(groups, [](const auto& group) { return group.first == 0; });
    }
    return groups;
}

}  // namespace

AreaMarker::AreaMarker(const scene::Scene& scene) : volumes_(blob::area_volumes_of(scene.area_volumes)) {
    std::vector<Box> bounds;
    for (const blob::AreaVolume& volume : volumes_) bounds.push_back(volume.bounds);
    tree_ = BoxTree<double>(bounds);
}

bool AreaMarker::reaches(const Heightfield& field, const GridSettings& grid) const {
    const Box column = column_of(field, grid);
    return tree_.any_of([&](const Box& box) { return box.touches(column); }, [](std::uint32_t) { return true; });
}

void AreaMarker::mark(Heightfield& field, const GridSettings& grid) const {
    std::vector<SpanMarks> found;
    tree_.for_each(column_of(field, grid),
                   [&](std::uint32_t index) { VolumeInField(volumes_[index], field, grid).find(index, found); });
    std::erase_if(found, [](const SpanMarks& some) { return some.near == 0; });
    if (found.empty()) return;
    std::ranges::stable_sort(found, {}, [](const SpanMarks& some) { return std::pair(some.span, some.volume); });

    std::map<blob::Marks, std::uint32_t> zones{{{}, 0}};
    Lists<Span> marked;
    auto next = found.begin();
    for (std::size_t block = 0; block < field.spans.size(); ++block) {
        for (std::uint32_t index = field.spans.starts[block]; index < field.spans.starts[block + 1]; ++index) {
            const Span& span = field.spans.items[index];
            const auto first = next;
            while (next != found.end() && next->span == index) ++next;
            if (first == next) {
                marked.items.push_back(span);
                continue;
            }
            for (const auto& [samples, marks] : group_by_marks(span.floor, {first, next})) {
                const auto [zone, is_new] = zones.try_emplace(marks, std::uint32_t(zones.size()));
                if (is_new) field.zones.push_back(marks);
                Span& part = marked.items.emplace_back(span);
                part.floor = samples;
                part.walkable &= samples;
                part.zone = zone->second;
                part.area = blob::area_of(marks, volumes_, span.area);
            }
        }
        marked.close();
    }
    field.spans = std::move(marked);
}

}  // namespace navbake::walk
