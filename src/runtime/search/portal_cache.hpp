#pragma once

#include "runtime/search/landmark_heuristic.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {

/// An edge of a polygon that leads to another of its piece.
struct Portal {
    Edge portal;
    /// Zero where there are no landmarks.
    LandmarkDistances right_bearings, left_bearings;
    RegionId next;
    /// The numbers, from `Frame::first_corner` on, of this one and of the same portal from the other side.
    std::uint32_t number, back;
    std::uint8_t edge;
    /// The polygon beyond has no other way out.
    bool is_dead_end;
};

/// Unpacks the portals of a polygon when a search first comes to it, and keeps them for the next. When it is full it
/// forgets them all.
class NAVBAKE_API PortalCache {
public:
    /// `room` counts portals. The layer must outlive it.
    explicit PortalCache(const Layer& layer, std::size_t room = 32768, std::pmr::memory_resource* memory = nullptr);

    void use(const Layer& layer) {
        layer_ = &layer;
        clear();
    }

    /// Valid until the next call.
    [[nodiscard]] std::span<const Portal> of(RegionId polygon) {
        std::uint32_t run = polygons_.find({.index = polygon});
        if (run == polygons_.size()) run = unpack(polygon);
        return {portals_.data() + starts_[run], portals_.data() + starts_[run + 1]};
    }

private:
    void clear();
    /// Returns the polygon's number in `polygons_`.
    std::uint32_t unpack(RegionId polygon);

    const Layer* layer_;
    KeyTable polygons_;
    Storage<std::uint32_t> starts_;
    Storage<Portal> portals_;
};

// The names in format 1.
using Door = Portal;
using Doors = PortalCache;

}  // namespace navbake::runtime
