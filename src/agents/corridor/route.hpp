#pragma once
// What a search hands to a corridor. Points are in layer space.

#include <utility>

#include "runtime/query.hpp"

#include "geometry/push_macros.h"

namespace navbake::agents {

using format::Layer;
using runtime::Edge, runtime::Place;

/// A walk or flight layer as one agent may use it.
struct NAVBAKE_API Navigation {
    const Layer& layer;
    const runtime::Filter& filter;
    /// Scratch memory, which uses `layer`.
    runtime::Probe& probe;
    /// Tells the regions of a layer that is not live from those of the layer before.
    std::uint32_t generation = 0;

    [[nodiscard]] bool is_ground() const { return layer.kind == LayerKind::walk; }
    /// The agent's radius, or half a cell for a smaller one: the unit of the margins that it keeps.
    [[nodiscard]] double size() const { return std::max(layer.agent.radius, layer.agent.cell / 2); }
    /// From one point to another; on the ground, as seen from above.
    [[nodiscard]] Vec3 way(Vec3 from, Vec3 to) const { return is_ground() ? flat(to - from) : to - from; }

    [[nodiscard]] std::uint32_t stamp_of(RegionId region) const {
        return layer.pages != nullptr && region != kNoRegion ? layer.pages->of(region).stamp : generation;
    }
    /// Whether a region of an earlier layer is in this one, unchanged.
    [[nodiscard]] bool has(RegionId region, std::uint32_t stamp) const {
        return region < layer.id_count && layer.exists(region) && stamp_of(region) == stamp;
    }

    /// Casts a line, and says whether it arrives on the storey of `to`. The probe keeps the regions that it crossed.
    [[nodiscard]] bool reaches(const Place& from, Vec3 to) const;
};

/// A polygon and the way out of it; in flight, a straight run up to a corner.
struct NAVBAKE_API Leg {
    /// A portal, the stretch where a link starts, or a point.
    Edge exit;
    /// In flight it holds `exit`, and is only known at a link and at the end.
    RegionId region = kNoRegion;
    std::uint32_t stamp = 0;
    /// Where the link leads that starts at `exit`.
    RegionId link_to = kNoRegion;

    [[nodiscard]] bool is_link() const { return link_to != kNoRegion; }

    static Leg to_point(const Navigation& navigation, const Place& place) {
        return {{place.point, place.point}, place.region, navigation.stamp_of(place.region)};
    }
    /// On the ground it may be left a few radii to either side of `start`, so that several agents can jump at once.
    static Leg to_link(const Navigation& navigation, const Join& join, Vec3 start);
    /// For two successive steps on the ground that no link parts.
    static Leg to_portal(const Navigation& navigation, const runtime::Step& before, const runtime::Step& step);
};

/// Where a route or a corridor ends.
enum class Extent : std::uint8_t {
    /// At the target.
    whole,
    /// As near to it as there is a way.
    partial,
    /// Short of both: a search must find the rest.
    unfinished,
};

struct NAVBAKE_API Route {
    explicit Route(std::size_t room, std::pmr::memory_resource* memory = nullptr) : legs(room, memory) {}

    /// Takes the latest path of a query, which must have points and use the same layer.
    void read(const Navigation& navigation, const runtime::Query& query, const runtime::Path& path);

    Place start;
    /// From the start on. The exit of the last is the end.
    format::Buffer<Leg> legs;
    double length = 0;
    Extent extent = Extent::unfinished;
};

}  // namespace navbake::agents

#include "geometry/pop_macros.h"
