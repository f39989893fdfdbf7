#include "voxel/solids.hpp"
#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {
namespace {

/// Floors are tested this many metres above themselves, so that a volume may rest on them.
constexpr double kLift = 0.05;

/// For each span, the floor samples that lie inside the volume. Empty if the volume misses the tile.
std::vector<Mask> samples_inside(const Heightfield& field, const scene::Volume& volume, const GridSettings& grid) {
    const Box box = bounds_of(volume.triangles);
    const auto place = [&](Point sample, double y) {
        return grid.to_metres(sample_centre(field.origin + sample, y + kLift * grid.scale));
    };
    if (!box.touches(column_of(field, grid))) return {};

    // A span whose bounds no triangle cuts is all in or all out, so that one sample is tested for all.
    const auto may_cut = [](const Triangle& triangle, const Box& bounds) {
        if (!bounds.touches(bounds_of(triangle))) return false;
        const Vec3 normal = area_normal(triangle);
        return std::abs(dot(normal, bounds.centre() - triangle[0])) <= dot(abs(normal), bounds.size()) / 2;
    };
    std::vector<Vec3> probes;
    std::vector<std::pair<std::uint32_t, Mask>> answers_for;
    for (std::uint32_t index = 0; index < field.spans.items.size(); ++index) {
        const Span& span = field.spans.items[index];
        const Point corner = span.block * kBlockSamples;
        const Box bounds{place(corner, span.heights.lo), place(corner + Point{7, 7}, span.heights.hi)};
        if (span.floor == 0 || !bounds.touches(box)) continue;
        const bool is_cut = std::any_of(volume.triangles.begin(), volume.triangles.end(),
                                        [&](const Triangle& triangle) { return may_cut(triangle, bounds); });
        for_each_bit(is_cut ? span.floor : Mask{1} << std::countr_zero(span.floor), [&](int bit) {
            probes.push_back(place(corner + sample_of(bit), field.height(span, bit)));
            answers_for.emplace_back(index, is_cut ? Mask{1} << bit : span.floor);
        });
    }
    if (probes.empty()) return {};

    const std::vector<bool> inside = voxel::inside_shell(volume.triangles, probes);
    std::vector<Mask> samples(field.spans.items.size());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        if (inside[probe]) samples[answers_for[probe].first] |= answers_for[probe].second;
    }
    return samples;
}

}  // namespace

Box column_of(const Heightfield& field, const GridSettings& grid) {
    const Point end = field.origin + Point{field.width, field.width} * kBlockSamples;
    return {grid.to_metres(to_vec(field.origin, -kHuge)), grid.to_metres(to_vec(end, kHuge))};
}

bool has_blocked_volumes(const Heightfield& field, const scene::Scene& scene, const GridSettings& grid) {
    const Box column = column_of(field, grid);
    return std::ranges::any_of(scene.blocked_volumes, [&](const scene::Volume& volume) {
        return bounds_of(volume.triangles).touches(column);
    });
}

void remove_blocked(Heightfield& field, const scene::Scene& scene, const GridSettings& grid) {
    for (const scene::Volume& volume : scene.blocked_volumes) {
        const std::vector<Mask> inside = samples_inside(field, volume, grid);
        for (std::size_t index = 0; index < inside.size(); ++index) {
            Span& span = field.spans.items[index];
            span.floor &= ~inside[index];
            span.walkable = span.floor;
        }
    }
}

}  // namespace navbake::walk
