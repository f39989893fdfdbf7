#include "merge/merge.hpp"

#include <utility>

#include "annotate/join_clearances.hpp"
#include "annotate/join_marks.hpp"
#include "annotate/source_records.hpp"
#include "blob/layer_shapes.hpp"

#include "fly/authored_links.hpp"
#include "merge/flight/export.hpp"
#include "merge/ground/stages.hpp"
#include "merge/live_layer.hpp"
#include "merge/stages.hpp"

namespace navbake::merge {
namespace {

// Both return how many frames belong to single parts. Those that follow lie between parts.

std::size_t merge_flight(blob::Layer& layer, blob::Model& model, const Collision& collision, const Settings& settings) {
    const auto is_clear = [&](Vec3 from, Vec3 to, double radius) { return collision.is_clear(from, to, radius); };
    const world::Snapshot joined = join_in_world(layer, model, {.stitch = settings.stitch});
    const std::size_t part_frames = export_flight(joined.layer(), layer);
    fly::place_links(layer, layer.link_markers, is_clear, model.notes);
    return part_frames;
}

std::size_t merge_ground(blob::Layer& layer, blob::Model& model, const Settings& settings) {
    if (settings.jumps.contains(layer.name)) layer.jumps = max(layer.jumps, settings.jumps.at(layer.name));

    // Islands are judged once all is joined.
    const world::Snapshot joined = join_in_world(layer, model, {.keep_islands = true});
    const std::size_t part_frames = export_ground(joined.layer(), layer);
    warn_of_dropped_links(joined.layer(), layer, model.notes);
    return part_frames;
}

std::vector<annotate::SourceMesh> meshes_of(const Collision& collision) {
    std::vector<annotate::SourceMesh> meshes;
    for (const Collision::Instance& part : collision.instances())
        meshes.push_back({collision.triangles_of(part).triangles(), part.to_layer});
    return meshes;
}

/// With the layer's own seeds, in layer space.
Settings for_layer(Settings settings, const blob::Layer& layer, Axis up) {
    if (settings.layer_seeds.contains(layer.name)) settings.seeds = settings.layer_seeds.at(layer.name);
    for (Vec3& seed : settings.seeds) seed = to_y_up(seed, up);
    return settings;
}

}  // namespace

blob::Model merge(std::span<const Placement> placements, const Settings& settings) {
    blob::Model model = gather(placements);
    const std::vector<blob::Part> parts = model.parts;
    const std::vector<blob::AreaVolume> volumes = model.volumes;

    for (blob::Layer& layer : model.layers) {
        blob::select_layer_shapes(model, &layer - model.layers.data());
        const Collision collision(model);
        const Settings in_layer_space = for_layer(settings, layer, model.up);
        const std::size_t part_frames = layer.kind == LayerKind::fly ? merge_flight(layer, model, collision, settings)
                                                                     : merge_ground(layer, model, settings);
        const Warnings apart = prune(layer, part_frames, collision, in_layer_space, model.up);
        model.notes.insert(model.notes.end(), apart.begin(), apart.end());
        annotate::mark_joins(layer, model.volumes);
        annotate::measure_joins(layer, collision.source());
        annotate::mark_hazards(layer, meshes_of(collision));
        model.parts = parts;
        model.volumes = volumes;
    }
    return model;
}

}  // namespace navbake::merge
