#include "world/asset.hpp"

namespace navbake::world {

Asset::Asset(std::shared_ptr<const Blob> source, const Layer& source_layer, Names& names)
    : blob(std::move(source)), layer(source_layer) {
    for (const format::Area& area : layer.areas) areas.push_back(names.area(area.name, area.cost));
    for (std::size_t i = 0; i < layer.link_names.size(); ++i)
        link_names.push_back(names.link(layer.link_names[i], layer.link_costs.empty() ? 1 : layer.link_costs[i]));
    names.add_kind_costs(layer.kind_costs);

    find_shapes();
    translate_areas(layer);
    if (layer.surface) translate_areas(*layer.surface);
}

/// Where agents differ in what they collide with, a placed shape is followed by one for each walk or flight layer.
void Asset::find_shapes() {
    const std::string_view name = layer.surface ? layer.surface->name : layer.name;
    std::size_t rank = 0;
    for (const Layer& other : blob->layers) {
        if (other.name == name) break;
        if (other.kind != LayerKind::graph) ++rank;
    }

    std::vector<bool> is_placed(blob->shapes.size());
    for (const format::Part& part : blob->parts) {
        if (part.shape >= 0) is_placed[part.shape] = true;
    }

    std::vector<const CollisionShape*> made(blob->shapes.size());
    first_volumes_.push_back(0);
    for (const format::Part& part : blob->parts) {
        first_volumes_.push_back(first_volumes_.back());
        part_shapes_.push_back(nullptr);
        if (part.shape < 0) continue;

        const std::size_t own = part.shape + 1 + rank;
        const std::size_t index = own < is_placed.size() && !is_placed[part.shape + 1] ? own : part.shape;
        if (made[index] == nullptr) made[index] = &shapes_.emplace_back(blob->shapes[index]);
        part_shapes_.back() = made[index];
        first_volumes_.back() +=
            std::ranges::count_if(made[index]->volumes, [](const auto& volume) { return volume.area >= 0; });
    }
}

void Asset::translate_areas(const Layer& source) {
    // No two of the blob's areas become one, so rising ones that end at their count are unchanged.
    if (std::ranges::is_sorted(areas) && areas.back() + 1U == areas.size()) return;
    for (const format::Frame& frame : source.frames) {
        const format::Numbers& stored = frame.piece.areas;
        const auto [entry, is_new] = region_areas_.try_emplace(stored.data);
        for (std::uint32_t i = 0; is_new && i < stored.size; ++i) entry->second.push_back(areas[stored[i]]);
    }
}

format::Piece Asset::piece_of(const format::Frame& frame) const {
    format::Piece piece = frame.piece;
    if (!region_areas_.empty() && piece.areas.width > 0)
        piece.areas = {region_areas_.at(piece.areas.data).data(), piece.areas.size, 1};
    return piece;
}

}  // namespace navbake::world
