#include <fmt/core.h>

#include <set>
#include "blob/file.hpp"
#include "blob/read.hpp"
#include "blob/write.hpp"
#include "graph/graph.hpp"
#include "hull/hull.hpp"
#include "merge/merge.hpp"
#include "pipeline/config/statements.hpp"
#include "pipeline/costs.hpp"
#include "pipeline/markup/markup_part.hpp"
#include "pipeline/markup/markup_scene.hpp"
#include "pipeline/markup/unused_volumes.hpp"
#include "pipeline/sources.hpp"
#include "pipeline/stages.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

/// The settings that were asked for, but that a part which is baked already does not have.
std::string ignored_settings(const Settings& asked, const blob::Model& part) {
    const Settings baked = from_toml(part.settings);
    const SettingFields wanted{asked, asked.agents.front()};
    SettingFields had{baked, baked.agents.front()};
    // A part may have taken its default for what is now spelled out.
    const blob::Layer& layer = part.layers.front();
    had.agent.radius = layer.agent.radius;
    had.agent.cell = layer.agent.cell;
    had.agent.gap = gap_of(layer.agent);
    had.agent.ledge_margin = ledge_margin_of(layer.agent);
    had.bake.import.up = part.up;
    if (had.agent.modes.empty()) had.agent.modes = {layer.kind};

    std::string names;
    for (const Setting& setting : setting_table()) {
        const std::string value = value_text(setting, wanted);
        const bool shapes_a_part = setting.scope == Setting::Scope::agent || setting.name == "up" ||
                                   setting.name == "scale" || setting.name == "hollow";
        if (shapes_a_part && value != value_text(setting, {}) && value != value_text(setting, had))
            names += fmt::format("{}--{}", names.empty() ? "" : ", ", setting.name);
    }
    return names;
}

/// Reads or bakes each source once.
class PartCache {
public:
    PartCache(const BakeRequest& request, Baked& baked) : baked_(baked), part_request_(request) {
        // Seeds and bounds are the whole's, and would be wrong in a part's own frame.
        part_request_.settings.seeds.clear();
        for (AgentSettings& agent : part_request_.settings.agents) agent.seeds.clear();
        part_request_.settings.bounds.reset();
        part_request_.settings.part = true;
        part_request_.hull = false;
    }

    const blob::Model& model_of(const std::filesystem::path& source) {
        if (const auto known = models_.find(source); known != models_.end()) return known->second;
        const blob::Model& model = models_[source] = blob::read(*blob::File::of(bytes_of(source), source.string()));
        if (extension_of(source) == ".nav" && !has_warned_) warn_of_ignored_settings(source, model);
        if (models_.size() == 1) adopt_flight_sizes(model);
        return model;
    }

private:
    std::string bytes_of(const std::filesystem::path& source) {
        if (extension_of(source) == ".nav") {
            baked_.files.push_back(source);
            baked_.matches.lacks_names = true;
            return read_file(source);
        }
        BakeRequest request = part_request_;
        request.inputs = {source};
        request.merge = is_assembly(source);
        request.settings.markup = request.settings.markup_of_part(source);
        if (!request.merge) request.settings.part_markup.clear();
        Baked part = part_request_.bake_part ? part_request_.bake_part(request) : bake(request);
        baked_.add_inputs(part);
        baked_.matches.add(part.matches);
        return std::move(part.blob);
    }

    void warn_of_ignored_settings(const std::filesystem::path& source, const blob::Model& model) {
        const std::string names = ignored_settings(part_request_.settings, model);
        if (names.empty()) return;
        baked_.warnings.push_back({fmt::format(
            "{}: was baked with another {}, which a merge cannot change; bake it again", source.string(), names)});
        has_warned_ = true;
    }

    /// Without this, parts of different sizes would each choose their own cell, and so their own radius.
    void adopt_flight_sizes(const blob::Model& first) {
        AgentSettings& agent = part_request_.settings.agents.front();
        if (part_request_.settings.agents.size() > 1 || agent.modes != std::vector{LayerKind::fly} || agent.radius)
            return;
        if (first.layers.front().kind == LayerKind::fly) agent.radius = first.layers.front().agent.radius;
    }

    Baked& baked_;
    BakeRequest part_request_;
    std::map<std::filesystem::path, blob::Model> models_;
    bool has_warned_ = false;
};

/// The agents of the parts, with the seeds and costs that are asked for now.
std::vector<AgentSettings> merged_agents(const Settings& asked, const blob::Model& part, Warnings& warnings) {
    std::vector<AgentSettings> agents = from_toml(part.settings).agents;
    // Those of a part are in its own frame.
    for (AgentSettings& agent : agents) agent.seeds.clear();
    for (const AgentSettings& wanted : asked.agents) {
        const auto agent = std::ranges::find(agents, wanted.name, &AgentSettings::name);
        if (agent != agents.end()) {
            agent->seeds = wanted.seeds;
            agent->costs = wanted.costs;
        } else if (!wanted.seeds.empty() || !wanted.costs.empty()) {
            warnings.push_back({fmt::format(
                "the parts have no agent {}, so its seeds and costs do nothing; bake them again", wanted.name)});
        }
    }
    return agents;
}

AgentScenes read_markup_of_whole(const Markup& markup, Axis up, const Settings& settings, Baked& baked) {
    const auto read = [&](const AgentSettings* agent, Baked& result) {
        return assembly_markup_scene(markup, up, settings, agent, result);
    };
    AgentScenes scenes = read_for_agents(settings.agents, read, baked);
    to_layer_space(scenes);
    return scenes;
}

/// Each layer gets the longest jumps that any part was baked with.
merge::Settings merge_settings(const Settings& settings, std::span<const merge::Placement> placements,
                               const AgentScenes& markup) {
    merge::Settings wanted{.stitch = settings.stitch, .keep_islands = settings.keep_islands};
    std::set<const blob::Model*> seen;
    for (const merge::Placement& part : placements) {
        if (!seen.insert(part.source).second) continue;
        const Settings own = from_toml(part.source->settings);
        for (const blob::Layer& layer : part.source->layers) {
            const AgentSettings& agent = own.agent_of(layer.name);
            Jumps& jumps = wanted.jumps[layer.name];
            jumps = {.down = std::max(jumps.down, agent.jump_down),
                     .across = std::max(jumps.across, agent.jump_across),
                     .mantle = std::max(jumps.mantle, agent.mantle)};
        }
    }
    const blob::Model& first = *placements.front().source;
    for (const blob::Layer& layer : first.layers) {
        const AgentSettings& agent = settings.agent_of(layer.name);
        std::vector<Vec3>& seeds = wanted.layer_seeds[layer.name] = settings.seeds_of(agent);
        for (const Vec3& seed : markup.of(agent).scene.seeds) seeds.push_back(from_y_up(seed, first.up));
    }
    return wanted;
}

Box obstacle_bounds(const blob::Model& model) {
    std::vector<Box> of_shapes;
    of_shapes.reserve(model.shapes.size());
    for (const blob::Shape& shape : model.shapes) of_shapes.push_back(bounds_of(shape.triangles));
    Box bounds;
    for (const blob::Part& part : model.parts) {
        if (part.shape >= 0 && !of_shapes[part.shape].empty()) bounds.add(part.to_layer(of_shapes[part.shape]));
    }
    return bounds;
}

/// Bakes each waypoint graph of the parts again, over the merged surface of the same agent.
void add_graphs(blob::Model& merged, const blob::Model& part, const Settings& settings) {
    for (std::size_t i = 0; i < part.layers.size(); ++i) {
        const blob::Layer& old = part.layers[i];
        if (old.kind != LayerKind::graph) continue;
        const AgentSettings& agent = settings.agent_of(old.name);
        const auto surface = std::ranges::find_if(merged.layers, [&](const blob::Layer& layer) {
            return layer.kind == LayerKind::walk && &settings.agent_of(layer.name) == &agent;
        });
        if (surface == merged.layers.end()) {
            throw Error(Exit::bad_input,
                        fmt::format("the parts lack the surface of layer '{}'; bake them again with --part", old.name));
        }
        blob::Layer graph = graph::bake_graph(*surface, {.spacing = agent.spacing, .sparse = agent.sparse});
        graph.name = old.name;
        graph.costs = surface->costs;
        merged.layers.insert(merged.layers.begin() + std::ptrdiff_t(i), std::move(graph));
    }
}

}  // namespace

Baked merge_assembly(const BakeRequest& request) {
    const std::filesystem::path& path = request.inputs.front();
    Settings settings = request.settings;
    Baked baked{.files = {path}};
    BakeContext context(request, baked);
    const Assembly assembly = context.stage("import", [&] { return read_assembly(path, request.redirects); });

    PartCache parts(request, baked);
    std::vector<merge::Placement> placements;
    for (const AssemblyPart& part : assembly.parts) {
        try {
            placements.push_back(
                {part.name, context.stage("parts", [&] { return &parts.model_of(part.source); }), part.placement});
        } catch (const Error& error) {
            throw Error(error.code(), fmt::format("{}: part '{}': {}", path.string(), part.name, error.what()));
        }
    }

    try {
        const blob::Model& first = *placements.front().source;
        settings.agents = merged_agents(settings, first, baked.warnings);
        settings.markup.add(assembly.markup);
        const AgentScenes markup =
            context.stage("import", [&] { return read_markup_of_whole(settings.markup, first.up, settings, baked); });
        const blob::Model marked_up = markup_part(markup, settings, *placements.back().source);
        if (!settings.markup.empty()) placements.push_back({.source = &marked_up});

        blob::Model model = context.stage(
            "merge", [&] { return merge::merge(placements, merge_settings(settings, placements, markup)); });
        context.stage("graph", [&] { add_graphs(model, first, settings); });
        set_costs(model, markup, settings, baked.matches);
        warn_of_unused_volumes(model, markup.common.scene, obstacle_bounds(model), settings, model.notes);
        for (const Warning& note : model.notes)
            baked.warnings.push_back({note.message, from_y_up(*note.position, model.up)});
        for (const blob::Part& part : model.parts)
            baked.triangles += part.shape < 0 ? 0 : model.shapes[part.shape].triangles.size();
        if (request.hull)
            baked.hull =
                context.stage("hull", [&] { return hull::collision_hull(collision_scene(model), baked.warnings); });
        model.settings = to_toml(settings);
        baked.blob = context.stage("write", [&] { return blob::write(model); });
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", path.string(), error.what()));
    }
    return baked;
}

}  // namespace navbake::pipeline
