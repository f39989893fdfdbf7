#pragma once
// The marks that tell which area volumes a region touches or lies in.

#include "blob/model.hpp"

namespace navbake::blob {

/// Adds a mark, or raises the one that the volume has.
inline void add_mark(Marks& marks, VolumeMark mark) {
    const auto place = std::ranges::lower_bound(marks, mark.volume, {}, &VolumeMark::volume);
    if (place != marks.end() && place->volume == mark.volume) {
        *place = std::max(*place, mark);
    } else {
        marks.insert(place, mark);
    }
}

/// Whether `marks` has each mark of `others`, or a higher one of the same volume.
[[nodiscard]] inline bool includes(const Marks& marks, const Marks& others) {
    return std::ranges::all_of(others, [&](VolumeMark other) {
        const auto place = std::ranges::lower_bound(marks, other);
        return place != marks.end() && place->volume == other.volume;
    });
}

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
