#include "merge/live_layer.hpp"

#include "blob/file.hpp"
#include "blob/read.hpp"
#include "blob/write.hpp"

namespace navbake::merge {
namespace {

/// One layer, and the shapes that are placed.
blob::Model unjoined(const blob::Layer& layer, const blob::Model& model) {
    blob::Model parts{.areas = model.areas, .layers = {layer}, .parts = model.parts, .volumes = model.volumes};
    parts.layers[0].occluders.clear();

    // A volume that is not for this layer's agent has no bounds, which a blob cannot store.
    for (blob::AreaVolume& volume : parts.volumes) {
        if (volume.bounds.empty()) volume.bounds = {{}, {}};
    }
    std::map<int, int> new_index;
    for (blob::Part& part : parts.parts) {
        if (part.shape < 0) continue;
        const auto [entry, is_new] = new_index.try_emplace(part.shape, int(parts.shapes.size()));
        if (is_new) parts.shapes.push_back(model.shapes[part.shape]);
        part.shape = entry->second;
    }
    return parts;
}

}  // namespace

world::Snapshot join_in_world(blob::Layer& layer, const blob::Model& model, const world::Settings& settings) {
    const auto file = std::make_shared<const blob::File>(blob::File::of(blob::write(unjoined(layer, model))));
    const auto parts = std::make_shared<format::Blob>(**file);
    parts->format_version = model.format_version;
    const std::shared_ptr<const format::Blob> shared(parts.get(), [parts, file](const format::Blob*) {});

    world::World world(file->layer(), settings);
    for (std::uint32_t part = 0; part < model.parts.size(); ++part) {
        if (const world::Added added = world.add_part_of(shared, part); !added)
            throw Error(Exit::limit_passed, "part '" + model.parts[part].name + "': " + describe(added.refusal));
    }
    world.update();

    layer.pieces = blob::read(file->layer()).pieces;
    return world.snapshot();
}

std::vector<const format::Frame*> frames_of(const format::Layer& live) {
    std::vector<const format::Frame*> frames;
    live.for_each_frame(live.pages->frames.bounds(), [&](const format::Frame& frame) { frames.push_back(&frame); });
    std::ranges::sort(frames, {}, &format::Frame::first_region);
    return frames;
}

}  // namespace navbake::merge
