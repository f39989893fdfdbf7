#include "voxel/solids.hpp"
#include "walk/field.hpp"

namespace navbake::walk {
namespace {

/// Floors are tested this many metres above themselves, so that a volume may rest on them.
constexpr double kLift = 0.05;

bool reaches_into(const Field& field, const Box& box, const Gait& gait) {
    const Point end = field.origin + Point{field.width, field.width} * kCellDots;
    return box.touches({gait.to_metres(to_vec(field.origin, -kHuge)), gait.to_metres(to_vec(end, kHuge))});
}

/// For each span, the floor dots that lie inside the volume. Empty if the volume misses the tile.
std::vector<Mask> dots_inside(const Field& field, const scene::Volume& volume, const Gait& gait) {
    const Box box = bounds_of(volume.triangles);
    const auto place = [&](Point dot, double y) {
        return gait.to_metres(to_vec(field.origin + dot, y + kLift) + Vec3{0.5, 0, 0.5});
    };
    if (!reaches_into(field, box, gait)) return {};

    // A span whose bounds no triangle cuts is all in or all out, so that one dot answers for it.
    const auto may_cut = [](const Triangle& triangle, const Box& bounds) {
        if (!bounds.touches(bounds_of(triangle))) return false;
        const Vec3 normal = area_normal(triangle);
        return std::abs(dot(normal, bounds.centre() - triangle[0])) <= dot(abs(normal), bounds.size()) / 2;
    };
    std::vector<Vec3> probes;
    std::vector<std::pair<std::uint32_t, Mask>> answers_for;
    for (std::uint32_t index = 0; index < field.spans.items.size(); ++index) {
        const Span& span = field.spans.items[index];
        const Point corner = span.cell * kCellDots;
        const Box bounds{place(corner, span.heights.lo), place(corner + Point{7, 7}, span.heights.hi)};
        if (span.floor == 0 || !bounds.touches(box)) continue;
        const bool is_cut = std::any_of(volume.triangles.begin(), volume.triangles.end(),
                                        [&](const Triangle& triangle) { return may_cut(triangle, bounds); });
        for_each_bit(is_cut ? span.floor : Mask{1} << std::countr_zero(span.floor), [&](int bit) {
            probes.push_back(place(corner + dot_of(bit), field.height(span, bit)));
            answers_for.emplace_back(index, is_cut ? Mask{1} << bit : span.floor);
        });
    }
    if (probes.empty()) return {};

    const std::vector<bool> inside = voxel::inside_shell(volume.triangles, probes);
    std::vector<Mask> dots(field.spans.items.size());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        if (inside[probe]) dots[answers_for[probe].first] |= answers_for[probe].second;
    }
    return dots;
}

void paint(Field& field, std::span<const Mask> inside, scene::AreaId area) {
    Lists<Span> painted;
    std::size_t index = 0;
    for (std::size_t cell = 0; cell < field.spans.size(); ++cell) {
        for (const Span& span : field.spans[cell]) {
            const auto keep = [&](Mask dots, scene::AreaId type) {
                if (dots == 0) return;
                Span& part = painted.items.emplace_back(span);
                part.floor = part.open = dots;
                part.area = type;
            };
            keep(inside[index], area);
            keep(span.floor & ~inside[index], span.area);
            ++index;
        }
        painted.close();
    }
    field.spans = std::move(painted);
}

}  // namespace

bool has_volumes(const Field& field, const scene::Scene& scene, const Gait& gait) {
    const auto is_near = [&](const scene::Volume& volume) {
        return reaches_into(field, bounds_of(volume.triangles), gait);
    };
    return std::ranges::any_of(scene.blocked_volumes, is_near) || std::ranges::any_of(scene.area_volumes, is_near);
}

void apply_volumes(Field& field, const scene::Scene& scene, const Gait& gait) {
    for (const scene::Volume& volume : scene.blocked_volumes) {
        const std::vector<Mask> inside = dots_inside(field, volume, gait);
        for (std::size_t index = 0; index < inside.size(); ++index) {
            Span& span = field.spans.items[index];
            span.open = span.floor &= ~inside[index];
        }
    }
    for (const scene::Volume& volume : scene.area_volumes) {
        const std::vector<Mask> inside = dots_inside(field, volume, gait);
        if (!inside.empty()) paint(field, inside, volume.area);
    }
}

}  // namespace navbake::walk
