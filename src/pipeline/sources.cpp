#include "pipeline/sources.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "blob/read.hpp"
#include "hull/hull.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

class InputReader {
public:
    InputReader(const BakeRequest& request, Baked& baked) : request_(request), baked_(baked) {}

    scene::Scene meshes(std::span<const std::filesystem::path> paths) {
        scene::ImportSettings settings = request_.settings.import;
        const auto walks = [](const AgentSettings& agent) { return agent.modes != std::vector{LayerKind::fly}; };
        settings.is_ground = std::any_of(request_.settings.agents.begin(), request_.settings.agents.end(), walks);
        scene::Imported imported = scene::import_files(paths, settings);
        baked_.add_inputs(imported);
        return std::move(imported.scene);
    }

    scene::Scene assembly(const std::filesystem::path& path) {
        baked_.files.push_back(path);
        scene::Scene whole;
        const std::vector<AssemblyPart> parts = read_assembly(path, request_.redirects).parts;
        for (const AssemblyPart& part : parts) {
            try {
                const scene::Scene& placed = source(part.source);
                if (&part == parts.data()) whole.up = placed.up;
                const std::size_t first_volume = whole.area_volumes.size();
                scene::append(whole, placed, part.placement);
                for (scene::Volume& volume : std::span(whole.area_volumes).subspan(first_volume))
                    volume.name = part.name + "/" + volume.name;
            } catch (const Error& error) {
                throw Error(error.code(), fmt::format("{}: part '{}': {}", path.string(), part.name, error.what()));
            }
        }
        return whole;
    }

private:
    /// Each source is read once, however often it is placed.
    const scene::Scene& source(const std::filesystem::path& path) {
        if (const auto known = sources_.find(path); known != sources_.end()) return known->second;
        scene::Scene read = is_assembly(path)              ? assembly(path)
                            : extension_of(path) == ".nav" ? collision_of(path)
                                                           : meshes({&path, 1});
        if (read.voxel_map) throw Error(Exit::bad_input, path.string() + ": a voxel map cannot be a part; use a mesh");
        // As in a merge, a cutter opens its own part and no other.
        if (!read.cutters.empty()) hull::apply_cutters(read);
        return sources_[path] = std::move(read);
    }

    scene::Scene collision_of(const std::filesystem::path& path) {
        baked_.files.push_back(path);
        const blob::File file = blob::File::read(path);
        if (file->shapes.empty())
            throw Error(Exit::bad_input, path.string() + ": holds no collision geometry; bake it with --part");
        return collision_scene(blob::read(*file));
    }

    const BakeRequest& request_;
    Baked& baked_;
    std::map<std::filesystem::path, scene::Scene> sources_;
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

scene::Scene read_scene(const BakeRequest& request, Baked& baked) {
    InputReader reader(request, baked);
    if (std::none_of(request.inputs.begin(), request.inputs.end(), is_assembly)) return reader.meshes(request.inputs);
    if (request.inputs.size() > 1)
        throw Error(Exit::bad_settings, "an assembly must be the only input; place the rest in it");
    return reader.assembly(request.inputs.front());
}

scene::Scene reimport(std::span<const std::filesystem::path> inputs, std::string_view settings) {
    Baked unused;
    scene::Scene scene =
        read_scene({.inputs = {inputs.begin(), inputs.end()}, .settings = {import_settings_of(settings)}}, unused);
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
