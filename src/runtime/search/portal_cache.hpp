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
    /// The numbers, among the edges of all frames, of this one and of the same portal from the other side.
    std::uint32_t number, back;
    std::uint8_t edge;
    /// The polygon beyond has no other way out.
    bool is_dead_end;
};

/// Unpacks the portals of a polygon when a search first comes to it, and keeps them for the next.
class PortalCache {
public:
    /// Takes room for all. The layer must outlive it.
    explicit PortalCache(const Layer& layer);

    [[nodiscard]] std::span<const Portal> of(RegionId polygon) {
        if (runs_[polygon].first == kPacked) unpack(polygon);
        return {portals_.data() + runs_[polygon].first, runs_[polygon].count};
    }

private:
    static constexpr std::uint32_t kPacked = UINT32_MAX;

    struct Run {
        std::uint32_t first = kPacked, count = 0;
    };

    void unpack(RegionId polygon);

    const Layer* layer_;
    std::vector<Run> runs_;
    std::vector<Portal> portals_;
};

// The names in format 1.
using Door = Portal;
using Doors = PortalCache;

}  // namespace navbake::runtime
