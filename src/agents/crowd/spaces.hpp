#pragma once

#include <list>

#include "agents/crowd/wide_layer.hpp"
#include "agents/search/goal_tree.hpp"
#include "world/snapshot.hpp"

namespace navbake::agents {

/// The layer that agents of one size move in.
struct Space {
    Space(const Layer& base_layer, double radius, std::pmr::memory_resource* memory);

    const Layer& base;
    std::optional<WideLayer> wide;
    const Layer& layer;
    Arrivals arrivals;
    /// Spaces with the same `base` have the same deck.
    std::uint32_t deck = 0;
    /// Differs from that of every other space of the crowd, past or present.
    std::uint32_t generation = 0;
};

/// The spaces of one snapshot or layer. Each is made when an agent first needs it, and stays where it is.
class Spaces {
public:
    /// `layer` is that of the snapshot, if there is one.
    Spaces(std::optional<world::Snapshot> snapshot, const Layer& layer, std::uint32_t generation,
           std::pmr::memory_resource* memory);

    /// The layer of the upright parts; for a waypoint graph, its surface.
    [[nodiscard]] const Layer& layer() const { return *layer_; }
    [[nodiscard]] const std::optional<world::Snapshot>& snapshot() const { return snapshot_; }
    /// The latest that a space has.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

    /// For an agent that goes between two points in the input's axes.
    [[nodiscard]] const Space& of(double radius, Vec3 from, Vec3 to);

private:
    std::optional<world::Snapshot> snapshot_;
    const Layer* layer_;
    std::uint32_t generation_;
    std::list<Space, format::Allocator<Space>> spaces_;
};

}  // namespace navbake::agents
