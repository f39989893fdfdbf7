// A part's surface is right wherever no other part is near. Where parts meet, it is baked again from their collision
// geometry, in small windows. That is what joins floors which were each shrunk by the radius, lets walls carve floors,
// and never spans a gap.
#pragma once

#include "world/ground/deck.hpp"
#include "world/world.hpp"

namespace navbake::world::ground {

/// A rectangle of blocks within one tile, in which the same parts meet.
struct Window {
    /// It is as high as their geometry there, and the agent on top of it.
    Box bounds;
    std::vector<PartPointer> parts;

    friend bool operator==(const Window&, const Window&) = default;

    [[nodiscard]] bool has(const Part& part) const { return std::ranges::count(parts, &part, &PartPointer::get) > 0; }
};

/// One frame of a window's surface.
struct BakedFrame {
    Frame frame;
    std::shared_ptr<const void> records;
    std::map<std::uint32_t, Marks> marks;
    /// For each polygon: it is inside a solid, or on a tiny island.
    std::vector<bool> is_dropped;
};

/// Round every place of the tile that the geometry of two parts can affect.
[[nodiscard]] std::vector<Window> find_windows(const Deck& deck, Tile tile);

[[nodiscard]] std::vector<BakedFrame> bake(const Deck& deck, const Window& window, const Names& names,
                                           const Settings& settings);

}  // namespace navbake::world::ground
