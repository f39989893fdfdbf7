#include "walk/field.hpp"

namespace navbake::walk {
namespace {

/// Those of `dots` from which the neighbour towards `side`, a dot of `to`, is within climbing height.
Mask climbable(const Field& field, const Span& from, const Span& to, Mask dots, int side, double climb) {
    Mask result = 0;
    for_each_bit(dots, [&](int bit) {
        const double rise = field.height(to, bit_of(dot_of(bit) + kSides[side])) - field.height(from, bit);
        if (std::abs(rise) <= climb) result |= Mask{1} << bit;
    });
    return result;
}

void add_odd_step(Field& field, std::uint32_t from, Step step) {
    step.another = std::exchange(field.spans.items[from].odd_steps, std::uint32_t(field.odd_steps.size()));
    field.odd_steps.push_back(step);
}

/// Adds the steps from `dots` towards `side` that the agent can climb, and those back.
void add_odd_steps(Field& field, std::uint32_t from, Step step, double climb) {
    Span &span = field.spans.items[from], &other = field.spans.items[step.to];
    if (spread(span.heights, other.heights) > climb)
        step.dots = climbable(field, span, other, step.dots, step.side, climb);
    if (step.dots == 0) return;
    const auto back = std::uint8_t(opposite(step.side));
    add_odd_step(field, from, step);
    add_odd_step(field, step.to,
                 {step.leaves_cell ? across(step.dots, back) : beside(step.dots, back), from, back, step.leaves_cell});
    span.surroundings.add(other.heights);
    other.surroundings.add(span.heights);
}

/// Links a span with those of the cell beyond `side`.
template <int side>
void look_across(Field& field, std::uint32_t from, int cell, double climb) {
    Span* const spans = field.spans.items.data();
    Span& span = spans[from];
    for (std::uint32_t to = field.spans.starts[cell], end = field.spans.starts[cell + 1]; to < end; ++to) {
        Span& other = spans[to];
        if (other.heights.lo > span.heights.hi + climb) continue;
        if (other.heights.hi < span.heights.lo - climb) break;
        const Mask dots = span.floor & across(other.floor, side);
        if (dots == 0) continue;
        if (spread(span.heights, other.heights) > climb || span.next[side] != from ||
            other.next[opposite(side)] != to) {
            add_odd_steps(field, from, {dots, to, side, true}, climb);
            continue;
        }
        span.next[side] = to;
        other.next[opposite(side)] = from;
        span.surroundings.add(other.heights);
        other.surroundings.add(span.heights);
        if (dots == kSideDots[side]) {
            ++span.whole_sides;
            ++other.whole_sides;
        }
    }
}

void look_within_cell(Field& field, std::uint32_t from, double climb) {
    const Span& span = field.spans.items[from];
    for (std::uint32_t to = field.first_span(span.cell); to < from; ++to) {
        const Span& other = field.spans.items[to];
        if (gap(span.heights, other.heights) > climb) continue;
        for (std::uint8_t side = 0; side < 4; ++side)
            add_odd_steps(field, from, {span.floor & beside(other.floor, side), to, side, false}, climb);
    }
}

}  // namespace

void find_steps(Field& field, const Gait& gait) {
    // Each span looks back at those before it, and they learn the reverse steps.
    const double climb = gait.climb;
    for (std::uint32_t index = 0, count = std::uint32_t(field.spans.items.size()); index < count; ++index) {
        Span& span = field.spans.items[index];
        span.surroundings = span.heights;
        span.next.fill(index);
        const int cell = field.index_of(span.cell);
        if (span.cell.x > 0) look_across<0>(field, index, cell - 1, climb);
        if (span.cell.z > 0) look_across<3>(field, index, cell - field.width, climb);
        if (span.floor != kAllDots) look_within_cell(field, index, climb);
    }
}

}  // namespace navbake::walk
