#pragma once
// The heightfield of one tile and its border: the only dense data of a bake, freed when the tile is done. It is like
// Recast's compact heightfield, except that a span holds up to 8 x 8 samples and takes exact heights from its faces.

#include "blob/model.hpp"
#include "walk/heightfield/tiles.hpp"

namespace navbake::walk {

/// The samples of a block where one face is the floor.
struct SpanFragment {
    Mask samples = 0;
    std::uint32_t face = 0;
};

/// Fragments of one block that are so close in height that an agent steps freely between them.
struct Span {
    /// Where there is floor, and the part of that where the agent fits.
    Mask floor = 0, walkable = 0;
    HeightRange heights;
    /// The heights of this span and of those connected to it.
    HeightRange surroundings;
    /// The neighbour on each side, connected wherever their samples touch; the span's own index if there is none.
    /// The few connections that do not fit this pattern are in the linked list `extra_connections`.
    std::array<std::uint32_t, 4> next{};
    std::uint32_t extra_connections = kNone;

    Point block;
    std::uint32_t first_fragment = 0;
    /// An index into the field's `zones`.
    std::uint32_t zone = 0;
    std::uint16_t fragment_count = 0;
    scene::AreaId area = 0;
    /// How many of `next` can be reached from all eight samples of their side.
    std::uint8_t whole_sides = 0;

    [[nodiscard]] bool is_interior() const { return whole_sides == 4 && floor == kAllSamples; }
};

/// From `samples`, one step towards `side` leads onto the span `to`, in the same block or the next.
struct Connection {
    Mask samples = 0;
    std::uint32_t to = 0;
    std::uint8_t side = 0;
    bool leaves_block = false;
    /// The span's next extra connection.
    std::uint32_t next_extra = kNone;

    /// Those of `samples` that lead onto one of `targets`.
    [[nodiscard]] Mask onto(Mask targets) const {
        return samples & (leaves_block ? across(targets, side) : beside(targets, side));
    }
};

struct Heightfield {
    /// Has the tile's faces, and no spans yet.
    Heightfield(const Tiles& tiles, std::size_t tile, const GridSettings& grid);

    /// Blocks along each side, and how many of them at either end belong to the border.
    int width, border;
    /// The sample at the lowest corner.
    Point origin;

    /// The blocks that get spans, from `lo` to `hi`: all that can matter within the bake's bounds.
    Point lo, hi;
    std::vector<TileFace> faces;
    std::vector<SpanFragment> fragments;
    /// For each block, from the top down.
    Lists<Span> spans;
    std::vector<Connection> extra_connections;
    /// The sets of marks that spans have. The first is empty.
    std::vector<blob::Marks> zones{1};

    /// The lowest sample of the tile itself, within the border.
    [[nodiscard]] Point tile_corner() const { return origin + Point{border, border} * kBlockSamples; }
    [[nodiscard]] int index_of(Point block) const { return block.z * width + block.x; }
    [[nodiscard]] bool contains(Point block) const { return min(max(block, lo), hi) == block; }
    /// The spans of a block are those from `first_span` up to, but without, `end_span`.
    [[nodiscard]] std::uint32_t first_span(Point block) const { return spans.starts[index_of(block)]; }
    [[nodiscard]] std::uint32_t end_span(Point block) const { return spans.starts[index_of(block) + 1]; }

    [[nodiscard]] std::span<const SpanFragment> fragments_of(const Span& span) const {
        return {fragments.data() + span.first_fragment, span.fragment_count};
    }

    /// Calls `visit(index)` for each span outside the border.
    template <class Visit>
    void for_each_tile_span(Visit&& visit) const {
        for (int z = border; z < border + kTileBlocks; ++z) {
            const std::uint32_t end = first_span({border + kTileBlocks, z});
            for (std::uint32_t index = first_span({border, z}); index < end; ++index) visit(index);
        }
    }

    /// Calls `visit(Connection)` for each connection to another span.
    template <class Visit>
    void for_each_connection(std::uint32_t index, Visit&& visit) const {
        const Span& span = spans.items[index];
#pragma GCC unroll 4
        for (std::uint8_t side = 0; side < 4; ++side) {
            const std::uint32_t to = span.next[side];
            if (to != index) visit(Connection{span.floor & across(spans.items[to].floor, side), to, side, true});
        }
        for (std::uint32_t extra = span.extra_connections; extra != kNone; extra = extra_connections[extra].next_extra)
            visit(extra_connections[extra]);
    }

    /// The face that is the floor at one of the span's floor samples.
    [[nodiscard]] const TileFace& face_at(const Span& span, int bit) const {
        const SpanFragment* fragment = &fragments[span.first_fragment];
        for (std::uint32_t left = span.fragment_count; left > 1 && !has(fragment->samples, bit); --left) ++fragment;
        return faces[fragment->face];
    }

    /// The height of one of the span's floor samples.
    [[nodiscard]] double height(const Span& span, int bit) const {
        if (span.heights.size() == 0) return span.heights.lo;
        return face_at(span, bit).height_at(span.block * kBlockSamples + sample_of(bit));
    }
};

/// Whether the floors, each grown by `growth` samples, cover every sample of the field. It needs no spans.
[[nodiscard]] bool is_covered(const Heightfield& field, double growth);

/// Finds the spans of a tile: the floors that no other floor covers within the agent's height. All are walkable.
void rasterize(Heightfield& field, const GridSettings& grid);

/// The field seen from above, in metres.
[[nodiscard]] Box column_of(const Heightfield& field, const GridSettings& grid);

/// Whether the bounds of a blocked volume reach into the field.
[[nodiscard]] bool has_blocked_volumes(const Heightfield& field, const scene::Scene& scene, const GridSettings& grid);

/// Takes away the floor inside blocked volumes.
void remove_blocked(Heightfield& field, const scene::Scene& scene, const GridSettings& grid);

/// Fills in the connections and surroundings of all spans. Every connection has its reverse.
void connect_spans(Heightfield& field, const GridSettings& grid);

}  // namespace navbake::walk
