#include "merge/ground/stages.hpp"

#include <set>

#include "blob/finish.hpp"
#include "support/parallel.hpp"
#include "walk/window.hpp"

namespace navbake::merge {
namespace {

/// Windows are made of square blocks of this many cells, and are at most this many blocks long.
constexpr int kBlockCells = 16, kMostBlocks = 24;
constexpr double kAnyHeight = 1e12;

using Block = std::pair<int, int>;

/// How far from itself a triangle can change the surface.
double reach_of(const Agent& agent) {
    return std::max(agent.radius, ledge_margin_of(agent)) + agent.gap.value_or(0) + 2 * agent.cell;
}

Box column(Box box) {
    box.lo.y = -kAnyHeight;
    box.hi.y = kAnyHeight;
    return box;
}

template <class Visit>
void for_each_triangle(const blob::Shape& shape, Visit&& visit) {
    std::for_each(shape.triangles.begin(), shape.triangles.end(), visit);
    for (const blob::Volume& volume : shape.volumes)
        std::for_each(volume.triangles.begin(), volume.triangles.end(), visit);
}

std::set<Block> shared_blocks(const blob::Model& model, const Agent& agent) {
    const double side = agent.cell * kBlockCells, reach = reach_of(agent);
    std::vector<Box> shape_bounds(model.shapes.size()), part_bounds;
    for (std::size_t i = 0; i < model.shapes.size(); ++i) {
        for_each_triangle(model.shapes[i], [&](const Triangle& t) { shape_bounds[i].add(bounds_of(t)); });
    }
    for (const blob::Part& part : model.parts) {
        part_bounds.push_back(part.shape < 0 ? Box{} : column(part.to_layer(shape_bounds[part.shape]).grown(reach)));
    }
    const BoxTree<double> parts(part_bounds);

    const auto claims = parallel_map(model.parts.size(), [&](std::size_t index) {
        std::vector<Block> blocks;
        const blob::Part& part = model.parts[index];
        if (part.shape < 0) return blocks;
        for_each_triangle(model.shapes[part.shape], [&](const Triangle& triangle) {
            const Box near = bounds_of(part.to_layer(triangle)).grown(reach);
            parts.for_each(near, [&](std::uint32_t other) {
                if (other == index) return;
                const Box shared = intersection(near, part_bounds[other]);
                const Int3 lo = floor_to_int(shared.lo / side), hi = floor_to_int(shared.hi / side);
                for (int z = lo.z; z <= hi.z; ++z) {
                    for (int x = lo.x; x <= hi.x; ++x) blocks.emplace_back(z, x);
                }
            });
        });
        std::sort(blocks.begin(), blocks.end());
        blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
        return blocks;
    });
    std::set<Block> claimed, shared;
    for (const std::vector<Block>& blocks : claims) {
        for (const Block& block : blocks) {
            if (!claimed.insert(block).second) shared.insert(block);
        }
    }
    // Polygons of format 1 are not split round their volumes.
    for (const blob::AreaVolume& volume : model.volumes) {
        if (model.format_version > 1) break;
        for (const Box& part : part_bounds) {
            const Box near = intersection(volume.bounds.grown(reach), part);
            if (near.empty()) continue;
            const Int3 lo = floor_to_int(near.lo / side), hi = floor_to_int(near.hi / side);
            for (int z = lo.z; z <= hi.z; ++z) {
                for (int x = lo.x; x <= hi.x; ++x) shared.emplace(z, x);
            }
        }
    }
    return shared;
}

/// The geometry of all parts near one window. `volumes` gets the model's index of each of the scene's area volumes.
scene::Scene scene_in(const Box& near, const blob::Model& model, const Collision& collision,
                      std::vector<std::uint32_t>& volumes) {
    scene::Scene scene;
    collision.for_each_instance(near, [&](const Collision::Instance& instance) {
        const blob::Shape& shape = model.shapes[instance.shape];
        collision.triangles_of(instance).for_each(instance.to_shape(near), [&](std::uint32_t i) {
            if (i >= shape.triangles.size()) return;
            scene.triangles.push_back(instance.to_layer(shape.triangles[i]));
            scene.triangle_areas.push_back(shape.areas[i]);
        });
    });
    for (const blob::Part& part : model.parts) {
        if (part.shape < 0) continue;
        for (const blob::Volume& volume : model.shapes[part.shape].volumes) {
            if (volume.area >= 0 || !part.to_layer(bounds_of(volume.triangles)).touches(near)) continue;
            scene::Volume& placed = scene.blocked_volumes.emplace_back();
            for (const Triangle& triangle : volume.triangles) placed.triangles.push_back(part.to_layer(triangle));
        }
    }
    for (std::uint32_t index = 0; index < model.volumes.size(); ++index) {
        const blob::AreaVolume& volume = model.volumes[index];
        if (!volume.bounds.touches(near)) continue;
        scene.area_volumes.push_back({volume.name, volume.triangles, volume.area});
        volumes.push_back(index);
    }
    return scene;
}

}  // namespace

std::vector<Box> find_windows(const blob::Model& model, const Agent& agent) {
    const double side = agent.cell * kBlockCells;
    std::set<Block> left = shared_blocks(model, agent);
    std::vector<Box> windows;
    while (!left.empty()) {
        const auto [z, x] = *left.begin();
        int width = 1, depth = 0;
        while (width < kMostBlocks && left.contains({z, x + width})) ++width;
        for (; depth < kMostBlocks; ++depth) {
            const auto first = left.lower_bound({z + depth, x}), last = left.lower_bound({z + depth, x + width});
            if (std::distance(first, last) < width) break;
            left.erase(first, last);
        }
        windows.push_back(column({{x * side, 0, z * side}, {(x + width) * side, 0, (z + depth) * side}}));
    }
    return windows;
}

void bake_windows(blob::Layer& layer, std::span<const Box> windows, const blob::Model& model,
                  const Collision& collision) {
    Box everything;
    for (const Collision::Instance& instance : collision.instances())
        everything.add(instance.to_layer(instance.local_bounds));
    everything = everything.grown(layer.agent.height + reach_of(layer.agent));

    std::vector<std::vector<std::uint32_t>> volumes(windows.size());
    std::vector<blob::Layer> baked = parallel_map(windows.size(), [&](std::size_t i) {
        Box window = windows[i];
        window.lo.y = everything.lo.y;
        window.hi.y = everything.hi.y;
        scene::Scene scene =
            scene_in(window.grown(reach_of(layer.agent) + 2 * layer.agent.cell), model, collision, volumes[i]);
        scene.areas.resize(model.areas.size());
        return walk::bake_window(scene, layer.agent, window);
    });

    RegionId first = blob::first_regions(layer).back();
    for (std::size_t i = 0; i < baked.size(); ++i) {
        for (auto& [id, marks] : baked[i].marks) {
            for (VolumeMark& mark : marks) mark.volume = volumes[i][mark.volume];
            layer.marks[first + id] = std::move(marks);
        }
        first += blob::first_regions(baked[i]).back();
        std::uint32_t part = 0;
        collision.for_each_instance(windows[i], [&](const Collision::Instance& instance) { part = instance.part; });
        for (const blob::Frame& frame : baked[i].frames) {
            layer.frames.push_back({frame.to_layer, std::uint32_t(layer.pieces.size()) + frame.piece, part, true});
        }
        std::move(baked[i].pieces.begin(), baked[i].pieces.end(), std::back_inserter(layer.pieces));
    }
}

}  // namespace navbake::merge
