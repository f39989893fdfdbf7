#pragma once

#include "blob/model.hpp"
#include "format/zones.hpp"

namespace navbake::blob {

/// A layer's marks as the blob stores them: each set of marks once.
struct ZoneTable {
    std::vector<std::uint32_t> of_region, of_join;
    /// The codes of each zone's marks.
    Lists<std::uint32_t> marks;
};

/// Leaves out the marks of volumes that the model does not list.
[[nodiscard]] ZoneTable number_zones(const Layer& layer, std::size_t volume_count);

[[nodiscard]] Marks marks_of(const format::Zones& zones, format::ZoneId zone);

/// Adds a mark, or raises the one that the volume has.
void add_mark(Marks& marks, VolumeMark mark);

/// Whether `marks` has each mark of `others`, or a higher one of the same volume.
[[nodiscard]] bool includes(const Marks& marks, const Marks& others);

/// Takes a scene's area volumes.
template <class Volumes>
[[nodiscard]] std::vector<AreaVolume> area_volumes_of(const Volumes& volumes) {
    std::vector<AreaVolume> result;
    result.reserve(volumes.size());
    for (const auto& volume : volumes)
        result.push_back({volume.name, volume.area, bounds_of(volume.triangles), volume.triangles});
    return result;
}

/// The area type that a region with these marks reports: that of the smallest volume that it is in, else `otherwise`.
template <class Volumes>
[[nodiscard]] std::uint8_t area_of(const Marks& marks, const Volumes& volumes, std::uint8_t otherwise) {
    std::pair smallest{kHuge, otherwise};
    for (const auto [index, is_inside] : marks) {
        if (is_inside) smallest = std::min(smallest, {volumes[index].bounds.volume(), volumes[index].area});
    }
    return smallest.second;
}

}  // namespace navbake::blob
