#include "fly/flood.hpp"

#include <fmt/core.h>
#include <utility>

#include "geometry/components.hpp"
#include "geometry/distance.hpp"
#include "support/error.hpp"
#include "support/nothing_navigable.hpp"
#include "voxel/solids.hpp"

namespace navbake::fly {
namespace {

struct Component {
    double voxels = 0;
    IntBox largest{{}, {}};
    bool touches_outside = false;
    bool kept = false;
};

/// A seed that has the radius to spare may still sit in a blocked voxel. It then moves to a box that it can see.
std::uint32_t box_of_seed(Vec3 seed, const FreeSpace& space, const voxel::Grid& grid,
                          std::span<const Triangle> triangles, const FloodSettings& settings) {
    const double radius = settings.radius;
    const auto shown = [&](Vec3 p) { return to_string(from_y_up(p, settings.up)); };
    if (!grid.bounds().contains(seed)) {
        throw Error(Exit::nothing_navigable,
                    fmt::format("the seed at {} is outside the baked volume, {} to {}; move it or set --bounds",
                                shown(seed), shown(grid.bounds().lo), shown(grid.bounds().hi)));
    }
    const Vec3 p = grid.to_voxels(seed);
    const auto is_clear = [&](Vec3 to) {
        return !triangles.empty() && std::none_of(triangles.begin(), triangles.end(), [&](const Triangle& t) {
            return distance(seed, closest_on_triangle(t, seed)) < radius || crossing(seed, to, t);
        });
    };
    std::optional<std::uint32_t> best;
    double best_distance = 2 * 2;
    for (std::uint32_t i = 0; i < space.boxes.size(); ++i) {
        const Box box = to_box(space.boxes[i]);
        const double gap = distance_squared(box, p);
        if (gap == 0) return i;
        if (gap < best_distance && is_clear(grid.to_world()(box.clamp(p)))) {
            best = i;
            best_distance = gap;
        }
    }
    if (best) return *best;
    throw Error(Exit::nothing_navigable,
                fmt::format("the seed at {} is in solid, or too near it for a radius of {:g} m at this cell "
                            "size; move it into free space",
                            shown(seed), radius));
}

/// Works in place, since the links of a large bake are most of its memory.
void keep_only(FreeSpace& space, const std::vector<bool>& kept) {
    std::vector<std::uint32_t> new_index(space.boxes.size());
    std::exclusive_scan(kept.begin(), kept.end(), new_index.begin(), 0U);
    auto& [starts, links] = space.links;
    std::uint32_t boxes = 0, end = 0;
    for (std::uint32_t i = 0; i < space.boxes.size(); ++i) {
        if (!kept[i]) continue;
        const std::span<const std::uint32_t> own = space.links[i];
        starts[boxes] = end;
        space.boxes[boxes++] = space.boxes[i];
        for (const std::uint32_t link : own) links[end++] = new_index[link];
    }
    space.boxes.resize(boxes);
    starts.resize(boxes);
    links.resize(end);
    space.links.close();
}

}  // namespace

Flooded flood(FreeSpace space, const voxel::Grid& grid, std::span<const Triangle> triangles,
              std::span<const Triangle> blocked, const FloodSettings& settings) {
    Components joined(space.boxes.size());
    for (std::uint32_t i = 0; i < space.boxes.size(); ++i) {
        for (const std::uint32_t other : space.links[i]) {
            if (other < i) joined.join(i, other);
        }
    }
    const Components::Labels labels = joined.labels();
    std::vector<Component> components(labels.count);
    const IntBox interior = IntBox{{}, grid.size}.grown(-1);
    for (std::uint32_t i = 0; i < space.boxes.size(); ++i) {
        const IntBox& box = space.boxes[i];
        Component& component = components[labels.of[i]];
        component.voxels += box.volume();
        if (box.volume() > component.largest.volume()) component.largest = box;
        if (!interior.contains(box)) component.touches_outside = true;
    }

    // No component crosses a triangle, so one point tells for all of it whether it is inside something.
    // The seeds follow those points, so that solids are looked for only once.
    std::vector<Vec3> probes;
    probes.reserve(components.size() + settings.seeds.size());
    for (const Component& component : components) probes.push_back(grid.to_world()(to_box(component.largest).centre()));
    probes.insert(probes.end(), settings.seeds.begin(), settings.seeds.end());
    const std::vector<bool> in_solid =
        settings.hollow ? std::vector<bool>(probes.size()) : voxel::inside_solids(triangles, probes);
    const std::vector<bool> in_blocked = voxel::inside_shell(blocked, probes);

    for (std::size_t i = 0; i < settings.seeds.size(); ++i) {
        const Vec3 seed = settings.seeds[i];
        if (in_solid[labels.count + i] || in_blocked[labels.count + i]) {
            throw Error(
                Exit::nothing_navigable,
                fmt::format("the seed at {} is inside a solid; move it into free space, or pass --hollow if closed "
                            "meshes are rooms",
                            to_string(from_y_up(seed, settings.up))));
        }
        components[labels.of[box_of_seed(seed, space, grid, triangles, settings)]].kept = true;
    }

    for (std::uint32_t i = 0; i < labels.count; ++i) {
        const bool wanted = settings.keep_islands || (settings.seeds.empty() && components[i].touches_outside);
        if (wanted && !in_solid[i] && !in_blocked[i]) components[i].kept = true;
    }
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const auto& [from, to] : settings.links) {
            const std::uint32_t beyond = labels.of[to];
            if (!components[labels.of[from]].kept || components[beyond].kept || in_solid[beyond] || in_blocked[beyond])
                continue;
            components[beyond].kept = has_grown = true;
        }
    }

    Flooded result{.keeps_outside = true};
    for (std::uint32_t i = 0; i < labels.count; ++i) {
        const Component& component = components[i];
        if (component.kept) continue;
        if (component.touches_outside) result.keeps_outside = false;
        if (in_blocked[i]) continue;
        ++result.dropped.count;
        result.dropped.in_solids += in_solid[i] ? 1 : 0;
        const double volume = component.voxels * grid.cell * grid.cell * grid.cell;
        if (volume > result.dropped.largest_volume) {
            result.dropped.largest_volume = volume;
            result.dropped.largest_position = probes[i];
        }
    }

    std::vector<bool> kept(space.boxes.size());
    for (std::uint32_t i = 0; i < kept.size(); ++i) kept[i] = components[labels.of[i]].kept;
    keep_only(space, kept);
    result.space = std::move(space);
    if (result.space.boxes.empty()) {
        throw NothingNavigable(
            kept.empty()
                ? fmt::format("no free space is left at --radius {:g} and --cell {:g}; lower them or widen the bounds",
                              settings.radius, grid.cell)
                : "no free space is reachable from outside; add a --seed, or pass --keep-islands or --hollow");
    }
    return result;
}

}  // namespace navbake::fly
