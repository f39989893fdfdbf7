#pragma once
// Which area volumes each region and join of a layer lies in or near. Regions with the same marks share a zone.

#include <string_view>

#include "format/piece.hpp"

namespace navbake::format {

/// A placed volume that gives an area type, and that a game can close: a door, a pool.
struct AreaVolume {
    /// Such as `door_01`, or `dock/door_01` in an assembly.
    std::string_view name;
    /// An index into the layer's areas.
    std::uint8_t area = 0;
    /// In layer space.
    Box bounds;
    /// Only in a live layer, where a new volume may take the index of one that has gone: differs between the two.
    std::uint32_t stamp = 0;
};

/// Zone 0 has no marks.
using ZoneId = std::uint32_t;

struct Zones {
    /// By region id, and by index into the layer's joins.
    Numbers of_region, of_join;
    Numbers starts, marks;

    /// Whether `test(VolumeMark)` holds for one of the zone's marks, which come in rising order.
    template <class Test>
    bool any_mark(ZoneId zone, Test&& test) const {
        for (std::uint32_t at = starts[zone], end = starts[zone + 1]; at < end; ++at) {
            if (test(VolumeMark::of_code(marks[at]))) return true;
        }
        return false;
    }

    template <class Visit>
    void for_each_mark(ZoneId zone, Visit&& visit) const {
        for (std::uint32_t at = starts[zone], end = starts[zone + 1]; at < end; ++at)
            visit(VolumeMark::of_code(marks[at]));
    }
};

}  // namespace navbake::format
