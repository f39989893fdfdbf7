#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {
namespace {

/// The least and the most that the ground may rise towards `side`, from a sample of one face to a sample of the other:
/// a step, and what the slopes of the two account for.
HeightRange allowed_rise(const TileFace& a, const TileFace& b, int side, const GridSettings& grid) {
    if (grid.step == grid.climb) return {-grid.climb, grid.climb};
    HeightRange slopes{0, 0};
    for (const TileFace* face : {&a, &b}) slopes.add(face->rise_x * kSides[side].x + face->rise_z * kSides[side].z);
    // A face that is narrower than a sample may lie between the two.
    const double step = std::max({grid.step, a.gradient() / 2, b.gradient() / 2});
    return {std::max(slopes.lo - step, -grid.climb), std::min(slopes.hi + step, grid.climb)};
}

/// Those of `samples` from which the agent gets to the neighbour towards `side`, a sample of `to`.
Mask climbable(const Heightfield& field, const Span& from, const Span& to, Mask samples, int side,
               const GridSettings& grid) {
    Mask result = 0;
    for_each_bit(samples, [&](int bit) {
        const int next = bit_of(sample_of(bit) + kSides[side]);
        const TileFace &here = field.face_at(from, bit), &there = field.face_at(to, next);
        const double rise = there.height_at(to.block * kBlockSamples + sample_of(next)) -
                            here.height_at(from.block * kBlockSamples + sample_of(bit));
        if (allowed_rise(here, there, side, grid).overlaps({rise, rise})) result |= Mask{1} << bit;
    });
    return result;
}

void add_extra(Heightfield& field, std::uint32_t from, Connection connection) {
    connection.next_extra =
        std::exchange(field.spans.items[from].extra_connections, std::uint32_t(field.extra_connections.size()));
    field.extra_connections.push_back(connection);
}

/// Adds the part of a connection that the agent can climb, and its reverse.
void add_extra_both_ways(Heightfield& field, std::uint32_t from, Connection connection, const GridSettings& grid) {
    Span &span = field.spans.items[from], &other = field.spans.items[connection.to];
    if (spread(span.heights, other.heights) > grid.step)
        connection.samples = climbable(field, span, other, connection.samples, connection.side, grid);
    if (connection.samples == 0) return;
    const auto back = std::uint8_t(opposite(connection.side));
    add_extra(field, from, connection);
    const Mask arrivals = connection.leaves_block ? across(connection.samples, back) : beside(connection.samples, back);
    add_extra(field, connection.to,
              {.samples = arrivals, .to = from, .side = back, .leaves_block = connection.leaves_block});
    span.surroundings.add(other.heights);
    other.surroundings.add(span.heights);
}

/// Connects a span with those of the block beyond `side`.
template <int side>
void connect_across(Heightfield& field, std::uint32_t from, int block, const GridSettings& grid) {
    const double climb = grid.climb;
    Span* const spans = field.spans.items.data();
    Span& span = spans[from];
    for (std::uint32_t to = field.spans.starts[block], end = field.spans.starts[block + 1]; to < end; ++to) {
        Span& other = spans[to];
        if (other.heights.lo > span.heights.hi + climb) continue;
        if (other.heights.hi < span.heights.lo - climb) break;
        const Mask samples = span.floor & across(other.floor, side);
        if (samples == 0) continue;
        if (spread(span.heights, other.heights) > grid.step || span.next[side] != from ||
            other.next[opposite(side)] != to) {
            add_extra_both_ways(field, from, {.samples = samples, .to = to, .side = side, .leaves_block = true}, grid);
            continue;
        }
        span.next[side] = to;
        other.next[opposite(side)] = from;
        span.surroundings.add(other.heights);
        other.surroundings.add(span.heights);
        if (samples == kSideSamples[side]) {
            ++span.whole_sides;
            ++other.whole_sides;
        }
    }
}

void connect_within_block(Heightfield& field, std::uint32_t from, const GridSettings& grid) {
    const Span& span = field.spans.items[from];
    for (std::uint32_t to = field.first_span(span.block); to < from; ++to) {
        const Span& other = field.spans.items[to];
        if (gap(span.heights, other.heights) > grid.climb) continue;
        for (std::uint8_t side = 0; side < 4; ++side)
            add_extra_both_ways(field, from,
                                {.samples = span.floor & beside(other.floor, side), .to = to, .side = side}, grid);
    }
}

}  // namespace

void connect_spans(Heightfield& field, const GridSettings& grid) {
    // Each span is connected to those before it, in both directions.
    for (std::uint32_t index = 0, count = std::uint32_t(field.spans.items.size()); index < count; ++index) {
        Span& span = field.spans.items[index];
        span.surroundings = span.heights;
        span.next.fill(index);
        const int block = field.index_of(span.block);
        if (span.block.x > 0) connect_across<0>(field, index, block - 1, grid);
        if (span.block.z > 0) connect_across<3>(field, index, block - field.width, grid);
        if (span.floor != kAllSamples) connect_within_block(field, index, grid);
    }
}

}  // namespace navbake::walk
