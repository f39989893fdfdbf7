#include "runtime/search/portal_cache.hpp"

namespace navbake::runtime {

PortalCache::PortalCache(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), polygons_(room / 2, memory), starts_(memory), portals_(memory) {
    starts_.reserve(polygons_.room() + 1);
    portals_.reserve(room + kMaxCorners);
    clear();
}

void PortalCache::clear() {
    polygons_.clear();
    starts_.assign(1, 0);
    portals_.clear();
}

std::uint32_t PortalCache::unpack(RegionId polygon) {
    const Region region = layer_->region(polygon);
    const Frame& frame = region.frame;
    const Piece& piece = frame.piece;
    const std::uint32_t first = piece.corner_starts[region.index], count = piece.link_counts[region.index];
    const auto bearings = [&](std::uint32_t at) {
        return piece.bearings_of(piece.corners[at]).value_or(LandmarkDistances{});
    };
    if (polygons_.size() == polygons_.room() || portals_.size() + count > portals_.capacity()) clear();
    for (std::uint32_t edge = 0; edge < count; ++edge) {
        const std::uint32_t target = piece.link_target(region.index, piece.link_offsets[region.index] + edge);
        const RegionId next = frame.first_region + target;
        if (target == region.index || !layer_->exists(next)) continue;

        const std::uint32_t at = first + edge, after = edge + 1 == count ? first : at + 1;
        Portal portal{{corner_of(frame, at), corner_of(frame, after)},
                      bearings(at),
                      bearings(after),
                      next,
                      frame.first_corner + at,
                      frame.first_corner + at,
                      std::uint8_t(edge),
                      layer_->joins_from(next).empty()};
        for (std::uint32_t far = 0, end = piece.link_counts[target]; far < end; ++far) {
            const std::uint32_t beyond = piece.link_target(target, piece.link_offsets[target] + far);
            const std::uint32_t far_at = piece.corner_starts[target] + far;
            if (beyond == region.index && piece.corners[far_at] == piece.corners[after])
                portal.back = frame.first_corner + far_at;
            if (beyond != region.index && beyond != target) portal.is_dead_end = false;
        }
        portals_.push_back(portal);
    }
    polygons_.add({.index = polygon});
    starts_.push_back(std::uint32_t(portals_.size()));
    return polygons_.size() - 1;
}

}  // namespace navbake::runtime
