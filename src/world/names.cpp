#include "world/names.hpp"

namespace navbake::world {
namespace {

/// Takes a vacant index, or else the next new one.
std::uint32_t take(std::vector<std::uint32_t>& vacant, std::size_t size) {
    if (vacant.empty()) return std::uint32_t(size);
    const std::uint32_t index = vacant.back();
    vacant.pop_back();
    return index;
}

format::Numbers view(const std::pmr::vector<std::uint32_t>& values) {
    return {values.data(), std::uint32_t(values.size()), 4};
}

}  // namespace

struct Names::Tables {
    explicit Tables(std::pmr::memory_resource* memory)
        : texts(memory),
          volume_costs(memory),
          link_costs(memory),
          kind_costs(memory),
          zone_starts(memory),
          zone_marks(memory) {}

    std::pmr::vector<Text> texts;
    std::pmr::vector<float> volume_costs, link_costs, kind_costs;
    std::pmr::vector<std::uint32_t> zone_starts, zone_marks;
};

Names::Names(std::pmr::memory_resource* memory) : memory_(memory) { area("default"); }

bool Names::has_room_for(std::span<const format::Area> areas, std::size_t link_names) const {
    const auto is_new = [&](const format::Area& area) {
        return std::ranges::none_of(areas_, [&](const Named& known) { return *known.name == area.name; });
    };
    return areas_.size() + std::ranges::count_if(areas, is_new) <= UINT8_MAX + 1 &&
           links_.size() + link_names <= UINT16_MAX;
}

std::size_t Names::index_in(std::vector<Named>& list, std::string_view name, float cost) {
    const std::size_t index =
        std::ranges::find_if(list, [&](const Named& known) { return *known.name == name; }) - list.begin();
    if (index == list.size() || cost > list[index].cost) tables_.reset();
    if (index == list.size()) list.push_back({std::make_shared<std::string>(name)});
    list[index].cost = std::max(list[index].cost, cost);
    return index;
}

std::uint8_t Names::area(std::string_view name, float cost) { return std::uint8_t(index_in(areas_, name, cost)); }

std::uint16_t Names::link(std::string_view name, float cost) { return std::uint16_t(1 + index_in(links_, name, cost)); }

void Names::add_kind_costs(std::span<const float> costs) {
    if (costs.empty()) return;
    kind_costs_.resize(costs.size());
    for (std::size_t kind = 0; kind < costs.size(); ++kind)
        kind_costs_[kind] = std::max(kind_costs_[kind], costs[kind]);
    tables_.reset();
}

// ---- Volumes and zones

std::uint32_t Names::add_volume(std::string_view name, std::uint8_t area, float cost) {
    const std::uint32_t index = take(vacant_volumes_, volumes_.size());
    if (index == volumes_.size()) {
        volumes_.emplace_back();
        volume_names_.emplace_back();
        zones_of_volume_.emplace_back();
    }
    volume_names_[index] = {std::make_shared<std::string>(name), cost};
    volumes_[index] = {.name = *volume_names_[index].name, .area = area, .stamp = ++stamp_};
    tables_.reset();
    return index;
}

void Names::place_volume(std::uint32_t index, const Box& bounds) {
    forget_zones_of(index);
    volumes_[index].bounds = bounds;
}

void Names::remove_volume(std::uint32_t index) {
    forget_zones_of(index);
    volumes_[index] = {};
    volume_names_[index] = {};
    vacant_volumes_.push_back(index);
}

void Names::forget_zones_of(std::uint32_t volume) {
    for (const ZoneId zone : std::exchange(zones_of_volume_[volume], {})) {
        for (const VolumeMark mark : zone_marks_[zone]) std::erase(zones_of_volume_[mark.volume], zone);
        zones_.erase(std::exchange(zone_marks_[zone], {}));
        vacant_zones_.push_back(zone);
    }
    tables_.reset();
}

ZoneId Names::zone(Marks marks) {
    // Of two marks of one volume, the one that says inside comes first and stays.
    std::ranges::sort(marks, {}, [](VolumeMark mark) { return std::pair(mark.volume, !mark.is_inside); });
    const auto is_same_volume = [](VolumeMark a, VolumeMark b) { return a.volume == b.volume; };
    marks.erase(std::unique(marks.begin(), marks.end(), is_same_volume), marks.end());

    const auto [entry, is_new] = zones_.try_emplace(marks);
    if (!is_new) return entry->second;

    const ZoneId zone = entry->second = take(vacant_zones_, zone_marks_.size());
    if (zone == zone_marks_.size()) zone_marks_.emplace_back();
    for (const VolumeMark mark : marks) zones_of_volume_[mark.volume].push_back(zone);
    zone_marks_[zone] = std::move(marks);
    tables_.reset();
    return zone;
}

// ---- What layers see

const std::shared_ptr<const Names::Tables>& Names::tables() {
    if (tables_) return tables_;

    const auto tables = std::allocate_shared<Tables>(std::pmr::polymorphic_allocator<>(memory_), memory_);
    for (const std::vector<Named>* list : {&areas_, &links_, &volume_names_}) {
        for (const Named& named : *list) tables->texts.push_back(named.name);
    }
    for (const Named& link : links_) tables->link_costs.push_back(link.cost);
    for (const Named& volume : volume_names_) tables->volume_costs.push_back(volume.cost);
    tables->kind_costs.assign(kind_costs_.begin(), kind_costs_.end());

    tables->zone_starts.push_back(0);
    for (const Marks& marks : zone_marks_) {
        for (const VolumeMark mark : marks) tables->zone_marks.push_back(mark.code());
        tables->zone_starts.push_back(std::uint32_t(tables->zone_marks.size()));
    }
    return tables_ = tables;
}

void Names::describe(format::Layer& layer) {
    layer.areas.clear();
    for (const Named& area : areas_) layer.areas.push_back({*area.name, area.cost > 0 ? area.cost : 1});
    layer.link_names.clear();
    for (const Named& link : links_) layer.link_names.emplace_back(*link.name);

    layer.volumes = volumes_;
    for (format::AreaVolume& volume : layer.volumes) {
        if (layer.upright && !volume.bounds.empty()) volume.bounds = (*layer.upright)(volume.bounds);
    }

    const Tables& all = *tables();
    layer.volume_costs = all.volume_costs;
    layer.link_costs = all.link_costs;
    layer.kind_costs = all.kind_costs;
    layer.zones = {.starts = view(all.zone_starts), .marks = view(all.zone_marks)};
}

}  // namespace navbake::world
