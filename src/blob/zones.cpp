#include "blob/zones.hpp"

#include "blob/finish.hpp"

namespace navbake::blob {

ZoneTable number_zones(const Layer& layer, std::size_t volume_count) {
    ZoneTable table;
    std::map<Marks, std::uint32_t> known;
    const auto zone_of = [&](Marks marks) {
        std::erase_if(marks, [&](VolumeMark mark) { return mark.volume >= volume_count; });
        const auto [entry, is_new] = known.try_emplace(marks, std::uint32_t(known.size()));
        if (is_new) {
            for (const VolumeMark mark : marks) table.marks.items.push_back(mark.code());
            table.marks.close();
        }
        return entry->second;
    };
    zone_of({});
    if (!layer.marks.empty()) table.of_region.resize(first_regions(layer).back());
    for (const auto& [id, marks] : layer.marks) table.of_region[id] = zone_of(marks);
    for (const Marks& marks : layer.join_marks) table.of_join.push_back(zone_of(marks));
    return table;
}

Marks marks_of(const format::Zones& zones, format::ZoneId zone) {
    Marks marks;
    zones.for_each_mark(zone, [&](VolumeMark mark) { marks.push_back(mark); });
    return marks;
}

}  // namespace navbake::blob
