#include "pipeline/layers.hpp"

#include <fmt/core.h>

#include "fly/boxes.hpp"
#include "fly/cells.hpp"
#include "fly/volume.hpp"
#include "graph/graph.hpp"
#include "walk/surface.hpp"

namespace navbake::pipeline {
namespace {

std::string describe(const fly::Pockets& dropped, Axis up) {
    return fmt::format("dropped {} sealed pocket{}; the largest has {:.6g} cubic metres at {}{}", dropped.count,
                       dropped.count == 1 ? "" : "s", dropped.largest_volume,
                       to_string(from_y_up(dropped.largest_position, up)),
                       dropped.in_solids > 0 ? fmt::format(" ({} inside closed solids)", dropped.in_solids) : "");
}

/// Bakes one agent's layers.
struct LayerBaker {
    const scene::Scene& scene;
    const Settings& settings;
    const AgentSettings& agent;
    Journal& journal;
    /// Baked once for both the walk layer and the graph.
    std::optional<blob::Layer> surface;

    [[nodiscard]] std::vector<Vec3> seeds() const {
        std::vector<Vec3> all = scene.seeds;
        for (const Vec3& seed : settings.seeds) all.push_back(to_y_up(seed, scene.up));
        return all;
    }

    [[nodiscard]] std::optional<Box> bounds() const {
        return settings.bounds ? std::optional(to_y_up(*settings.bounds, scene.up)) : std::nullopt;
    }

    [[nodiscard]] ShowStage viewer(LayerKind mode) const {
        return journal.viewer(fmt::format("{}{}{}.", agent.name, agent.name.empty() ? "" : ".", name_of(mode)),
                              scene.up);
    }

    void show_boxes(std::string_view stage, std::span<const IntBox> boxes, const voxel::Grid& grid) const {
        const ShowStage show = viewer(LayerKind::fly);
        if (!show) return;
        StageMesh mesh;
        for (const IntBox& box : boxes) mesh.push_back(box_triangles(grid.to_world()(to_box(box))));
        show(stage, std::move(mesh));
    }

    [[nodiscard]] blob::Layer fly() const {
        const fly::Settings wanted{agent.cell, agent.radius,          bounds(),       settings.margin,
                                   seeds(),    settings.keep_islands, settings.hollow};
        const fly::Plan plan = fly::plan_volume(scene, wanted);
        const fly::Obstacles obstacles(scene);
        const auto blocked = std::span(obstacles.triangles).subspan(scene.triangles.size());

        fly::FreeSpace space;
        space.boxes = journal.stage("voxels", [&] {
            const voxel::Occupancy occupancy(plan.grid, obstacles.triangles, obstacles.solid_voxels, plan.radius);
            return fly::free_boxes(occupancy, journal.progress_of("voxels"));
        });
        show_boxes("voxels", space.boxes, plan.grid);
        space.links = journal.stage("portals", [&] { return fly::link_boxes(space.boxes); });
        fly::Flooded flooded = journal.stage("flood", [&] {
            return fly::flood(std::move(space), plan.grid, scene.triangles, blocked,
                              {wanted.seeds, wanted.keep_islands, wanted.hollow, plan.radius, scene.up});
        });
        show_boxes("flood", flooded.space.boxes, plan.grid);
        if (flooded.dropped.count > 0) journal.remark(describe(flooded.dropped, scene.up));
        if (settings.margin && !settings.bounds && !scene.voxel_map && !plan.clear_outside) {
            journal.warnings().push_back({fmt::format(
                "--margin {:g} is too small for ships to fly in from afar or round the outside; that takes {:.3g}",
                *settings.margin, plan.radius + plan.grid.cell * 1.01)});
        }
        blob::Piece cells = journal.stage("cells", [&]() -> blob::Piece {
            // A voxel map has no slopes to follow.
            if (scene.voxel_map)
                return {.boxes = std::move(flooded.space.boxes), .links = std::move(flooded.space.links)};
            return fly::cut_cells(std::move(flooded.space), plan.grid.to_voxels(obstacles.triangles),
                                  plan.radius / plan.grid.cell);
        });
        return fly::make_layer(plan, std::move(cells), flooded.keeps_outside);
    }

    [[nodiscard]] blob::Layer walk() const {
        const Agent usual;
        const walk::Settings wanted{.agent = {agent.radius.value_or(usual.radius), agent.height, agent.climb,
                                              agent.slope, agent.cell.value_or(usual.cell), agent.cell_height},
                                    .jump_down = agent.jump_down,
                                    .jump_across = agent.jump_across,
                                    .mantle = agent.mantle,
                                    .seeds = seeds(),
                                    .keep_islands = settings.keep_islands,
                                    .hollow = settings.hollow,
                                    .bounds = bounds(),
                                    .progress = journal.progress_of("walk"),
                                    .show_stage = viewer(LayerKind::walk)};
        return journal.stage("walk", [&] { return walk::bake_surface(scene, wanted, journal.warnings()); });
    }

    [[nodiscard]] blob::Layer bake(LayerKind mode) {
        if (mode == LayerKind::fly) return fly();
        if (!surface) surface = walk();
        if (mode == LayerKind::walk) return *surface;
        return journal.stage("graph", [&] { return graph::bake_graph(*surface, {agent.spacing, agent.sparse}); });
    }
};

}  // namespace

std::vector<blob::Layer> bake_layers(const scene::Scene& scene, const Settings& settings, Journal& journal) {
    std::vector<blob::Layer> layers;
    for (const AgentSettings& agent : settings.agents) {
        LayerBaker baker{scene, settings, agent, journal};
        std::vector<LayerKind> modes = agent.modes;
        if (modes.empty()) modes = {scene.voxel_map ? LayerKind::fly : LayerKind::walk};
        for (const LayerKind mode : modes) {
            layers.push_back(baker.bake(mode));
            layers.back().name = agent.name.empty()  ? name_of(mode)
                                 : modes.size() == 1 ? agent.name
                                                     : fmt::format("{}.{}", agent.name, name_of(mode));
        }
        // A merge joins the parts' surfaces, and lays the waypoints afresh.
        if (settings.part && baker.surface && std::ranges::count(modes, LayerKind::walk) == 0) {
            layers.push_back(baker.bake(LayerKind::walk));
            layers.back().name = agent.name.empty() ? "walk" : agent.name + ".walk";
        }
    }
    return layers;
}

}  // namespace navbake::pipeline
