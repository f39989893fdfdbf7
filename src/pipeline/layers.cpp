#include "pipeline/stages.hpp"

#include <fmt/core.h>

#include "annotate/join_clearances.hpp"
#include "annotate/join_marks.hpp"
#include "annotate/source_records.hpp"
#include "blob/file.hpp"
#include "blob/link_markers.hpp"
#include "blob/zones.hpp"
#include "fly/volume.hpp"
#include "format/joins.hpp"
#include "graph/graph.hpp"
#include "sectors/sectors.hpp"
#include "support/nothing_navigable.hpp"
#include "walk/links/links.hpp"
#include "walk/surface.hpp"

namespace navbake::pipeline {
namespace {

std::string describe(const fly::Pockets& dropped, Axis up) {
    return fmt::format("dropped {} sealed pocket{}; the largest has {:.6g} cubic metres at {}{}", dropped.count,
                       dropped.count == 1 ? "" : "s", dropped.largest_volume,
                       to_string(from_y_up(dropped.largest_position, up)),
                       dropped.in_solids > 0 ? fmt::format(" ({} inside closed solids)", dropped.in_solids) : "");
}

std::vector<annotate::SourceMesh> source_meshes(const scene::Scene& scene) {
    std::vector<annotate::SourceMesh> meshes{{scene.triangles}};
    for (const scene::Volume& volume : scene.blocked_volumes)
        meshes.push_back({.triangles = volume.triangles, .is_blocked = true});
    return meshes;
}

/// Bakes one agent's layers.
struct LayerBaker {
    const scene::Scene& scene;
    const Settings& settings;
    const AgentSettings& agent;
    BakeContext& context;
    /// Baked once for both the walk layer and the graph.
    std::optional<blob::Layer> surface;

    [[nodiscard]] std::vector<Vec3> seeds() const {
        std::vector<Vec3> all = scene.seeds;
        for (const Vec3& seed : settings.seeds_of(agent)) all.push_back(to_y_up(seed, scene.up));
        return all;
    }

    [[nodiscard]] std::optional<Box> bounds(LayerKind mode) const {
        if (context.window()) return context.window()(body_of(agent, mode), mode);
        return settings.bounds ? std::optional(to_y_up(*settings.bounds, scene.up)) : std::nullopt;
    }

    [[nodiscard]] ShowStage viewer(LayerKind mode) const {
        return context.viewer(fmt::format("{}{}{}.", agent.name, agent.name.empty() ? "" : ".", name_of(mode)),
                              scene.up);
    }

    [[nodiscard]] blob::Layer fly() const {
        const fly::Settings wanted{.cell = agent.cell,
                                   .radius = agent.radius,
                                   .bounds = bounds(LayerKind::fly),
                                   .margin = settings.margin,
                                   .seeds = seeds(),
                                   .keep_islands = settings.keep_islands,
                                   .hollow = settings.hollow,
                                   .is_part = settings.part};
        const fly::Observer observer{[&](std::string_view name, const auto& work) { context.stage(name, work); },
                                     context.progress_of("voxels"), viewer(LayerKind::fly)};
        fly::BakedVolume volume = fly::bake_volume(scene, wanted, observer, context.warnings());
        if (volume.dropped.count > 0) context.remark(describe(volume.dropped, scene.up));
        return std::move(volume.layer);
    }

    [[nodiscard]] blob::Layer walk() const {
        const walk::Settings wanted{.agent = body_of(agent, LayerKind::walk),
                                    .jump_down = agent.jump_down,
                                    .jump_across = agent.jump_across,
                                    .mantle = agent.mantle,
                                    .seeds = seeds(),
                                    .keep_islands = settings.keep_islands,
                                    .hollow = settings.hollow,
                                    .bounds = bounds(LayerKind::walk),
                                    .progress = context.progress_of("walk"),
                                    .show_stage = viewer(LayerKind::walk),
                                    .is_part = settings.part,
                                    .cache = context.cache()};
        return context.stage("walk", [&] { return walk::bake_surface(scene, wanted, context.warnings()); });
    }

    /// Adds what a finished walk or flight layer records about the scene.
    [[nodiscard]] blob::Layer annotated(blob::Layer layer) const {
        if (settings.part) layer.link_markers = blob::link_markers_of(scene.links);
        context.stage("annotate", [&] {
            annotate::mark_joins(layer, blob::area_volumes_of(scene.area_volumes));
            if (std::ranges::any_of(layer.joins, format::is_jump, &Join::kind)) {
                const std::vector<Triangle> obstacles = walk::obstacles_of(scene);
                annotate::measure_joins(layer, source_of(TriangleTree(obstacles)));
            }
            if (!scene.triangles.empty()) annotate::add_source_records(layer, source_meshes(scene), context.cache());
        });
        return layer;
    }

    [[nodiscard]] std::string name_for(LayerKind mode, bool is_only_mode) const {
        if (agent.name.empty()) return name_of(mode);
        return is_only_mode ? agent.name : fmt::format("{}.{}", agent.name, name_of(mode));
    }

    [[nodiscard]] blob::Layer empty(LayerKind mode) const {
        const blob::Layer like{.kind = mode, .agent = body_of(agent, mode)};
        blob::Layer layer = sectors::empty_layer(like, flat(bounds(mode)->lo));
        layer.kind = mode;
        layer.agent = like.agent;
        if (mode == LayerKind::walk) layer.jumps = {agent.jump_down, agent.jump_across, agent.mantle};
        return layer;
    }

    [[nodiscard]] blob::Layer regions(LayerKind mode) const {
        try {
            return annotated(mode == LayerKind::fly ? fly() : walk());
        } catch (const NothingNavigable&) {
            if (!context.window()) throw;
            return empty(mode);
        }
    }

    [[nodiscard]] blob::Layer waypoints() const {
        if (surface->removed.empty()) return graph::bake_graph(*surface, {agent.spacing, agent.sparse});
        blob::Layer layer = empty(LayerKind::graph);
        layer.surface = std::make_shared<blob::Layer>(*surface);
        layer.spacing = agent.spacing;
        return layer;
    }

    [[nodiscard]] blob::Layer bake(LayerKind mode) {
        if (mode == LayerKind::fly) return regions(mode);
        if (!surface) {
            surface = regions(LayerKind::walk);
            // A graph shares the layer of this name, if the blob has it.
            surface->name = name_for(LayerKind::walk, false);
        }
        if (mode == LayerKind::walk) return *surface;
        return context.stage("graph", [&] { return waypoints(); });
    }
};

}  // namespace

Agent body_of(const AgentSettings& agent, LayerKind mode) {
    const Agent usual;
    const double cell = agent.cell.value_or(usual.cell);
    if (mode == LayerKind::fly)
        return {.radius = agent.radius.value_or(cell),
                .height = 0,
                .climb = 0,
                .slope = 0,
                .cell = cell,
                .cell_height = cell};
    return {agent.radius.value_or(usual.radius),
            agent.height,
            agent.climb,
            agent.slope,
            cell,
            agent.cell_height,
            agent.gap,
            agent.ledge_margin};
}

std::vector<blob::Layer> bake_layers(const AgentScenes& scenes, const Settings& settings, BakeContext& context) {
    std::vector<blob::Layer> layers;
    for (const AgentSettings& agent : settings.agents) {
        const scene::Scene& scene = scenes.of(agent).scene;
        LayerBaker baker{scene, settings, agent, context};
        std::vector<LayerKind> modes = agent.modes;
        if (modes.empty()) modes = {scene.voxel_map ? LayerKind::fly : LayerKind::walk};
        for (const LayerKind mode : modes) {
            layers.push_back(baker.bake(mode));
            layers.back().name = baker.name_for(mode, modes.size() == 1);
        }
        // A merge joins the parts' surfaces, and lays the waypoints afresh.
        if (settings.part && baker.surface && std::ranges::count(modes, LayerKind::walk) == 0)
            layers.push_back(baker.bake(LayerKind::walk));
    }
    return layers;
}

}  // namespace navbake::pipeline
