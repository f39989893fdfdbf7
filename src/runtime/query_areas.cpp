// The questions of `Query` about the area type and the volumes at a point.

#include "runtime/query.hpp"

namespace navbake::runtime {
namespace {

/// The nearest waypoint may be in another area, so a graph answers from the surface under it.
const Layer& space_of(const Layer& layer) { return layer.surface ? *layer.surface : layer; }

std::optional<Place> snapped_to(const Layer& space, Vec3 p) {
    return locate(space, space.from_input(p), default_snap(space));
}

}  // namespace

std::optional<std::uint8_t> Query::area_at(Vec3 p) const {
    const Layer& space = space_of(*layer_);
    const std::optional<Place> place = snapped_to(space, p);
    if (!place) return std::nullopt;
    return place->region == kNoRegion ? 0 : space.region(place->region).area();
}

std::span<std::uint32_t> Query::volumes_at(Vec3 p, std::span<std::uint32_t> volumes) const {
    const Layer& space = space_of(*layer_);
    const std::optional<Place> place = snapped_to(space, p);
    if (!place || place->region == kNoRegion) return {};
    std::size_t count = 0;
    space.zones.for_each_mark(space.zone_of(place->region), [&](VolumeMark mark) {
        if (mark.is_inside && count < volumes.size()) volumes[count++] = mark.volume;
    });
    return volumes.first(count);
}

}  // namespace navbake::runtime
