
#include <fmt/core.h>

#include <set>
#include "blob/file.hpp"
#include "blob/read.hpp"
#include "blob/write.hpp"
#include "graph/graph.hpp"
#include "hull/hull.hpp"
#include "merge/merge.hpp"
#include "pipeline/config/statements.hpp"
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
            return read_file(source);
        }
        BakeRequest request = part_request_;
        request.inputs = {source};
        request.merge = is_assembly(source);
        Baked part = part_request_.bake_part ? part_request_.bake_part(request) : bake(request);
        baked_.add_inputs(part);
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

/// The agent that a layer was baked for.
const AgentSettings& agent_of(const blob::Layer& layer, const Settings& settings) {
    const auto found = std::ranges::find_if(settings.agents, [&](const AgentSettings& agent) {
        return layer.name == agent.name || layer.name.starts_with(agent.name + ".");
    });
    return found == settings.agents.end() ? settings.agents.front() : *found;
}

/// Each layer gets the longest jumps that any part was baked with.
merge::Settings merge_settings(const Settings& settings, std::span<const merge::Placement> placements) {
    merge::Settings wanted{.stitch = settings.stitch, .seeds = settings.seeds, .keep_islands = settings.keep_islands};
    std::set<const blob::Model*> seen;
    for (const merge::Placement& part : placements) {
        if (!seen.insert(part.source).second) continue;
        const Settings own = from_toml(part.source->settings);
        for (const blob::Layer& layer : part.source->layers) {
            const AgentSettings& agent = agent_of(layer, own);
            merge::Jumps& jumps = wanted.jumps[layer.name];
            jumps = {.down = std::max(jumps.down, agent.jump_down),
                     .across = std::max(jumps.across, agent.jump_across),
                     .mantle = std::max(jumps.mantle, agent.mantle)};
        }
    }
    return wanted;
}

/// Bakes each waypoint graph of the parts again, over the merged surface of the same agent.
void add_graphs(blob::Model& merged, const blob::Model& part, const Settings& settings) {
    for (std::size_t i = 0; i < part.layers.size(); ++i) {
        const blob::Layer& old = part.layers[i];
        if (old.kind != LayerKind::graph) continue;
        const auto surface = std::find_if(merged.layers.begin(), merged.layers.end(), [&](const blob::Layer& layer) {
            return layer.kind == LayerKind::walk && layer.agent == old.agent;
        });
        const AgentSettings& agent = agent_of(old, settings);
        if (surface == merged.layers.end()) {
            throw Error(Exit::bad_input,
                        fmt::format("the parts lack the surface of layer '{}'; bake them again with --part", old.name));
        }
        blob::Layer graph = graph::bake_graph(*surface, {.spacing = agent.spacing, .sparse = agent.sparse});
        graph.name = old.name;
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
        settings.agents = from_toml(first.settings).agents;
        blob::Model model =
            context.stage("merge", [&] { return merge::merge(placements, merge_settings(settings, placements)); });
        context.stage("graph", [&] { add_graphs(model, first, settings); });
        for (const Warning& note : model.notes)
            baked.warnings.push_back({note.message, from_y_up(*note.position, model.up)});
        for (const blob::Part& part : model.parts)
            baked.triangles += part.shape < 0 ? 0 : model.shapes[part.shape].triangles.size();
        for (blob::Area& area : model.areas) {
            if (const auto cost = settings.area_costs.find(area.name); cost != settings.area_costs.end())
                area.cost = float(cost->second);
        }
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
