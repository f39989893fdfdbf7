#include "pipeline/sources.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "blob/layer_shapes.hpp"
#include "blob/link_markers.hpp"
#include "blob/read.hpp"
#include "hull/hull.hpp"
#include "pipeline/config/part_markup.hpp"
#include "pipeline/markup/markup_scene.hpp"
#include "scene/limits.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

/// The walk or flight layer that tells best what an agent sees of a baked part, counted among those layers.
std::pair<const blob::Layer*, std::size_t> layer_for(const blob::Model& model, const AgentSettings* agent) {
    std::vector<const blob::Layer*> layers;
    for (const blob::Layer& layer : model.layers) {
        if (layer.kind != LayerKind::graph) layers.push_back(&layer);
    }
    const auto best = std::ranges::max_element(layers, {}, [&](const blob::Layer* layer) {
        return std::pair(agent != nullptr && agent->owns(layer->name), layer->kind == LayerKind::walk);
    });
    return {best == layers.end() ? nullptr : *best, best - layers.begin()};
}

void add_links_and_costs(const blob::Model& model, const blob::Layer& layer, MarkedScene& marked) {
    const std::vector<Join> links = blob::link_markers_of(layer);
    std::set<std::tuple<std::uint16_t, Vec3, Vec3>> all;
    for (const Join& join : links) all.emplace(join.name, join.start_a, join.end_a);
    for (const Join& join : links) {
        const bool two_way = all.contains({join.name, join.end_a, join.start_a});
        if (join.name == 0 || (two_way && join.end_a < join.start_a)) continue;
        marked.scene.links.push_back({layer.link_names[join.name - 1], from_y_up(join.start_a, model.up),
                                      from_y_up(join.end_a, model.up), two_way, join.area});
    }
    for (std::size_t i = 0; i < layer.costs.links.size(); ++i)
        marked.costs.links[layer.link_names[i]] = layer.costs.links[i];
    for (std::size_t i = 0; i < layer.costs.volumes.size(); ++i)
        marked.costs.volumes[model.volumes[i].name] = layer.costs.volumes[i];
}

/// Reads as `ReadScene` does.
class InputReader {
public:
    InputReader(const BakeRequest& request, const AgentSettings* agent, Baked& baked)
        : request_(request), settings_(request.settings), agent_(agent), baked_(baked) {}

    MarkedScene inputs() {
        const std::vector<std::filesystem::path>& inputs = request_.inputs;
        if (std::ranges::none_of(inputs, is_assembly)) return meshes(inputs, settings_.markup);
        if (inputs.size() > 1)
            throw Error(Exit::bad_settings,
                        "an assembly must be the only input; place the rest in it, or give --markup");
        return assembly(inputs.front(), settings_.markup);
    }

private:
    MarkedScene meshes(std::span<const std::filesystem::path> paths, Markup markup) {
        const scene::ImportSettings settings = import_settings_for(settings_, agent_);
        // An agent may ignore all of a part.
        const std::optional<Axis> up = request_.adds_to ? request_.adds_to : settings.up;
        scene::Imported imported = agent_ != nullptr || request_.adds_to ? scene::import_additions(paths, settings, up)
                                                                         : scene::import_files(paths, settings);
        baked_.add_inputs(imported);
        baked_.matches.add({.globs = imported.matched_globs, .lacks_names = imported.scene.voxel_map.has_value()});

        MarkedScene marked{std::move(imported.scene)};
        std::erase_if(markup.files, [&](const std::filesystem::path& file) {
            return std::ranges::count(paths, identity_of(file), identity_of) > 0;
        });
        if (!markup.empty()) append(marked, markup_scene(markup, marked.scene.up, settings_, agent_, baked_));
        return marked;
    }

    MarkedScene assembly(const std::filesystem::path& path, Markup markup) {
        baked_.files.push_back(path);
        MarkedScene whole;
        const Assembly assembly = read_assembly(path, request_.redirects);
        if (const std::size_t count = triangles_in(path, assembly); count > scene::kTriangles.most) {
            throw Error(Exit::limit_passed,
                        fmt::format("{}: places {} triangles, and one bake takes at most {}; merge it instead",
                                    path.string(), count, scene::kTriangles.most));
        }
        for (const AssemblyPart& part : assembly.parts) {
            try {
                const MarkedScene& placed = source(part.source);
                if (&part == assembly.parts.data()) whole.scene.up = placed.scene.up;
                append(whole, placed, part.placement, part.name + "/");
            } catch (const Error& error) {
                throw Error(error.code(), fmt::format("{}: part '{}': {}", path.string(), part.name, error.what()));
            }
        }
        markup.add(assembly.markup);
        append(whole, assembly_markup_scene(markup, whole.scene.up, settings_, agent_, baked_));
        return whole;
    }

    /// Counts without placing anything.
    std::size_t triangles_in(const std::filesystem::path& path, const Assembly& assembly) {
        std::size_t count = 0;
        for (const AssemblyPart& part : assembly.parts) {
            try {
                if (!triangle_counts_.contains(part.source)) {
                    triangle_counts_[part.source] =
                        is_assembly(part.source)
                            ? triangles_in(part.source, read_assembly(part.source, request_.redirects))
                            : source(part.source).scene.triangles.size();
                }
            } catch (const Error& error) {
                throw Error(error.code(), fmt::format("{}: part '{}': {}", path.string(), part.name, error.what()));
            }
            count += triangle_counts_.at(part.source);
        }
        return count;
    }

    /// Each source is read once, however often it is placed.
    const MarkedScene& source(const std::filesystem::path& path) {
        if (const auto known = sources_.find(path); known != sources_.end()) return known->second;
        MarkedScene read = is_assembly(path)              ? assembly(path, settings_.markup_of_part(path))
                           : extension_of(path) == ".nav" ? collision_of(path)
                                                          : meshes({&path, 1}, settings_.markup_of_part(path));
        if (read.scene.voxel_map)
            throw Error(Exit::bad_input, path.string() + ": a voxel map cannot be a part; use a mesh");
        // As in a merge, a cutter opens its own part and no other.
        if (!read.scene.cutters.empty()) hull::apply_cutters(read.scene);
        return sources_[path] = std::move(read);
    }

    MarkedScene collision_of(const std::filesystem::path& path) {
        baked_.files.push_back(path);
        baked_.matches.lacks_names = true;
        const blob::File file = blob::File::read(path);
        if (file->shapes.empty())
            throw Error(Exit::bad_input, path.string() + ": holds no collision geometry; bake it with --part");
        blob::Model model = blob::read(*file);
        const auto [layer, index] = layer_for(model, agent_);
        if (layer == nullptr) return {collision_scene(model)};

        if (agent_ != nullptr && agent_->owns(layer->name)) blob::select_layer_shapes(model, index);
        MarkedScene marked{.scene = collision_scene(model), .differs_by_agent = settings_.agents.size() > 1};
        add_links_and_costs(model, *layer, marked);
        return marked;
    }

    const BakeRequest& request_;
    const Settings& settings_;
    const AgentSettings* agent_;
    Baked& baked_;
    std::map<std::filesystem::path, MarkedScene> sources_;
    std::map<std::filesystem::path, std::size_t> triangle_counts_;
};

}  // namespace

scene::Scene collision_scene(const blob::Model& model) {
    scene::Scene scene{.up = model.up, .areas = {}};
    for (const blob::Area& area : model.areas) scene.areas.push_back(area.name);
    for (const blob::Part& part : model.parts) {
        if (part.shape < 0) continue;
        const blob::Shape& shape = model.shapes[part.shape];
        const auto first = std::uint32_t(scene.triangles.size()), count = std::uint32_t(shape.triangles.size());
        scene.objects.push_back({part.name, first, count});
        for (const std::uint32_t start : shape.object_starts) {
            if (start == 0) continue;
            scene.objects.back().count -= count - start;
            scene.objects.push_back({part.name, first + start, count - start});
        }
        const auto placed = [&](std::vector<Triangle> triangles) {
            for (Triangle& triangle : triangles) {
                triangle = part.to_layer(triangle);
                for (Vec3& corner : triangle) corner = from_y_up(corner, model.up);
            }
            return triangles;
        };
        std::ranges::copy(placed(shape.triangles), std::back_inserter(scene.triangles));
        for (const blob::Volume& volume : shape.volumes) {
            if (volume.area < 0) scene.blocked_volumes.push_back({part.name, placed(volume.triangles)});
        }
        scene.triangle_areas.insert(scene.triangle_areas.end(), shape.areas.begin(), shape.areas.end());
    }
    for (blob::AreaVolume volume : model.volumes) {
        for (Triangle& t : volume.triangles)
            t = {from_y_up(t[0], model.up), from_y_up(t[1], model.up), from_y_up(t[2], model.up)};
        scene.area_volumes.push_back({volume.name, std::move(volume.triangles), volume.area});
    }
    return scene;
}

AgentScenes read_scenes(const BakeRequest& request, Baked& baked) {
    const auto read = [&](const AgentSettings* agent, Baked& result) {
        return InputReader(request, agent, result).inputs();
    };
    return read_for_agents(request.settings.agents, read, baked);
}

scene::Scene reimport(std::span<const std::filesystem::path> inputs, std::string_view settings, std::string_view layer,
                      const Redirects& redirects) {
    BakeRequest request{.inputs = {inputs.begin(), inputs.end()}, .redirects = redirects};
    Cascade cascade;
    request.settings = config_with_parts(cascade, inputs.front(), redirects)->settings;
    request.settings.import = import_settings_of(settings);
    if (is_assembly(inputs.front())) {
        request.settings.markup.add({.files = {inputs.begin() + 1, inputs.end()}});
        request.inputs.resize(1);
    }

    const AgentSettings agent = import_agent_of(settings, layer);
    Baked unused;
    scene::Scene scene = InputReader(request, agent.name.empty() ? nullptr : &agent, unused).inputs().scene;
    hull::apply_cutters(scene);
    return scene;
}

Warnings notes_of(const Baked& baked, Axis up) {
    Warnings notes;
    for (const Warning& warning : baked.warnings) {
        if (!warning.position) continue;
        std::string text = warning.message;
        for (const std::filesystem::path& file : baked.files) {
            if (const std::string prefix = file.string() + ": "; text.starts_with(prefix)) text.erase(0, prefix.size());
        }
        notes.push_back({text, to_y_up(*warning.position, up)});
    }
    return notes;
}

}  // namespace navbake::pipeline
