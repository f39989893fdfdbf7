#pragma once
// A layer as coloured triangles and lines, which each mesh format then writes in its own way.

#include "inspect/regions.hpp"

namespace navbake::inspect {

enum class Colouring { region, component, area, part };

/// sRGB.
using Colour = std::array<std::uint8_t, 3>;

/// A few colours that are easy to tell apart, which repeat.
constexpr std::uint32_t kPaletteSize = 12;
[[nodiscard]] Colour palette(std::uint32_t index);
/// An index into the palette.
[[nodiscard]] std::uint32_t colour_of(const Layer& layer, const Region& region, Colouring colouring);

/// Everything of one colour, in the input's axes.
struct DrawBatch {
    std::string name;
    Colour colour;
    std::vector<Triangle> triangles;
    std::vector<Segment> lines;
};

using Drawing = std::vector<DrawBatch>;

/// The floor's triangles, the closed cells, or the links between waypoints. No batch is empty.
[[nodiscard]] Drawing draw_layer(const Layer& layer, Colouring colouring);

/// Gives the groups the colours of the palette in turn.
[[nodiscard]] Drawing draw_groups(std::span<const std::vector<Triangle>> groups);

}  // namespace navbake::inspect
