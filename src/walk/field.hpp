#pragma once
// The floors of one tile and its border, dot by dot. This is the only dense data of a bake, and lasts for one tile.

#include "walk/tiles.hpp"

namespace navbake::walk {

/// The dots of a cell where one face is the floor.
struct Fragment {
    Mask dots = 0;
    std::uint32_t face = 0;
};

/// Fragments of one cell that are so close in height that an agent steps freely between them.
struct Span {
    /// Where there is floor, and the part of that where the agent fits.
    Mask floor = 0, open = 0;
    Heights heights;
    /// The heights of this span and of those one step away.
    Heights surroundings;
    /// Nearly every side of a span leads onto one span, wherever their dots touch. A side without one has the span's
    /// own index here. Any other steps are in the list `odd_steps`.
    std::array<std::uint32_t, 4> next{};
    std::uint32_t odd_steps = kNone;

    Point cell;
    std::uint32_t first_fragment = 0;
    std::uint16_t fragment_count = 0;
    scene::AreaId area = 0;
    /// How many of `next` can be reached from all eight dots of their side.
    std::uint8_t whole_sides = 0;

    [[nodiscard]] bool is_inland() const { return whole_sides == 4 && floor == kAllDots; }
};

/// From `dots`, one step towards `side` leads onto the span `to`, in the same cell or the next.
struct Step {
    Mask dots = 0;
    std::uint32_t to = 0;
    std::uint8_t side = 0;
    bool leaves_cell = false;
    /// The span's next odd step.
    std::uint32_t another = kNone;

    /// Those of `dots` that lead onto one of `targets`.
    [[nodiscard]] Mask onto(Mask targets) const {
        return dots & (leaves_cell ? across(targets, side) : beside(targets, side));
    }
};

struct Field {
    /// Has the tile's faces, and no spans yet.
    Field(const Tiles& tiles, std::size_t tile, const Gait& gait)
        : width(kTileCells + 2 * gait.reach),
          border(gait.reach),
          origin(tiles.origin(tile)),
          faces(tiles.faces(tile)) {}

    /// Cells along each side, and how many of them at either end belong to the border.
    int width, border;
    /// The dot at the lowest corner.
    Point origin;

    std::vector<Face> faces;
    std::vector<Fragment> fragments;
    /// For each cell, from the top down.
    Lists<Span> spans;
    std::vector<Step> odd_steps;

    [[nodiscard]] int index_of(Point cell) const { return cell.z * width + cell.x; }
    [[nodiscard]] bool contains(Point cell, int inset = 0) const {
        return std::min(cell.x, cell.z) >= inset && std::max(cell.x, cell.z) < width - inset;
    }
    /// The spans of a cell are those from `first_span` up to, but without, `end_span`.
    [[nodiscard]] std::uint32_t first_span(Point cell) const { return spans.starts[index_of(cell)]; }
    [[nodiscard]] std::uint32_t end_span(Point cell) const { return spans.starts[index_of(cell) + 1]; }

    [[nodiscard]] std::span<const Fragment> fragments_of(const Span& span) const {
        return {fragments.data() + span.first_fragment, span.fragment_count};
    }

    /// Steps within the span are left out.
    template <class Visit>
    void for_each_step(std::uint32_t index, Visit&& visit) const {
        const Span& span = spans.items[index];
#pragma GCC unroll 4
        for (std::uint8_t side = 0; side < 4; ++side) {
            const std::uint32_t to = span.next[side];
            if (to != index) visit(Step{span.floor & across(spans.items[to].floor, side), to, side, true});
        }
        for (std::uint32_t odd = span.odd_steps; odd != kNone; odd = odd_steps[odd].another) visit(odd_steps[odd]);
    }

    /// The height of one of the span's floor dots.
    [[nodiscard]] double height(const Span& span, int bit) const {
        if (span.heights.size() == 0) return span.heights.lo;
        const Fragment* fragment = &fragments[span.first_fragment];
        for (std::uint32_t left = span.fragment_count; left > 1 && !has(fragment->dots, bit); --left) ++fragment;
        return faces[fragment->face].height_at(span.cell * kCellDots + dot_of(bit));
    }
};

/// Finds the spans of a tile: the floors that no other floor covers within the agent's height. All are open.
void rasterize(Field& field, const Gait& gait);

/// Whether the bounds of a blocked volume or an area volume reach into the field.
[[nodiscard]] bool has_volumes(const Field& field, const scene::Scene& scene, const Gait& gait);

/// Takes away the floor inside blocked volumes, and splits spans where area volumes begin.
void apply_volumes(Field& field, const scene::Scene& scene, const Gait& gait);

/// Fills in the steps and surroundings of all spans. Every step has its reverse.
void find_steps(Field& field, const Gait& gait);

}  // namespace navbake::walk
