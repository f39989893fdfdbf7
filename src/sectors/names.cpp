#include <set>
#include "sectors/stages.hpp"

namespace navbake::sectors {
namespace {

/// Keeps the flagged items of a list that is empty or has one for each flag.
template <class T>
void keep(std::vector<T>& items, const std::vector<bool>& is_kept) {
    std::vector<T> kept;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (is_kept[i]) kept.push_back(std::move(items[i]));
    }
    items = std::move(kept);
}

/// The index that each flagged item has afterwards.
std::vector<std::uint32_t> new_indices(const std::vector<bool>& is_kept) {
    std::vector<std::uint32_t> indices(is_kept.size());
    std::exclusive_scan(is_kept.begin(), is_kept.end(), indices.begin(), 0U);
    return indices;
}

/// The `Join::name` of each link that has one.
std::vector<std::uint16_t*> names_in(blob::Layer& layer, std::vector<format::Exit>& exits) {
    std::vector<std::uint16_t*> uses;
    for (Join& join : layer.joins) uses.push_back(&join.name);
    for (format::Exit& exit : exits) uses.push_back(&exit.link.name);
    std::erase_if(uses, [](const std::uint16_t* name) { return *name == 0; });
    return uses;
}

/// A name stays in all layers if one uses it, since a graph and its surface number their links alike.
void drop_unused_links(blob::SectorModel& sector) {
    std::set<std::string> used;
    for (blob::Layer& layer : sector.model.layers) {
        for (const std::uint16_t* name : names_in(layer, sector.exits[layer.name]))
            used.insert(layer.link_names[*name - 1]);
    }
    for (blob::Layer& layer : sector.model.layers) {
        std::vector<bool> is_used;
        for (const std::string& name : layer.link_names) is_used.push_back(used.contains(name));
        const std::vector<std::uint32_t> indices = new_indices(is_used);
        for (std::uint16_t* name : names_in(layer, sector.exits[layer.name]))
            *name = std::uint16_t(indices[*name - 1] + 1);
        keep(layer.link_names, is_used);
        keep(layer.costs.links, is_used);
    }
}

}  // namespace

std::vector<bool> drop_unused_names(blob::SectorModel& sector, const Box& near) {
    drop_unused_links(sector);
    std::vector<VolumeMark*> uses;
    const auto add_uses = [&](blob::Marks& marks) {
        for (VolumeMark& mark : marks) uses.push_back(&mark);
    };
    for (blob::Layer& layer : sector.model.layers) {
        std::vector<format::Exit>& exits = sector.exits[layer.name];
        for (auto& [id, marks] : layer.marks) add_uses(marks);
        for (blob::Marks& marks : layer.join_marks) add_uses(marks);
        for (format::Exit& exit : exits) add_uses(exit.marks);
    }

    std::vector<bool> is_used;
    for (const blob::AreaVolume& volume : sector.model.volumes) is_used.push_back(volume.bounds.touches(near));
    for (const VolumeMark* mark : uses) is_used[mark->volume] = true;
    const std::vector<std::uint32_t> indices = new_indices(is_used);
    for (VolumeMark* mark : uses) mark->volume = indices[mark->volume];
    keep(sector.model.volumes, is_used);
    for (blob::Layer& layer : sector.model.layers) keep(layer.costs.volumes, is_used);
    return is_used;
}

}  // namespace navbake::sectors
