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

}  // namespace

void find_steps(Field& field, const Gait& gait) {
    std::vector<Span>& spans = field.spans.items;
    field.steps.items.reserve(spans.size() * 9 / 2);
    field.steps.starts.reserve(spans.size() + 1);
    for (std::uint32_t index = 0; index < spans.size(); ++index) {
        Span& span = spans[index];
        const Heights within_climb{span.heights.lo - gait.climb, span.heights.hi + gait.climb};
        Heights surroundings = span.heights;
        int whole_sides = 0;
        const auto look_in = [&](Point cell, int side, bool leaves_cell) {
            for (std::uint32_t to = field.first_span(cell), end = field.end_span(cell); to < end; ++to) {
                const Span& other = spans[to];
                if (!other.heights.overlaps(within_climb) || to == index) continue;
                Mask dots = span.floor & (leaves_cell ? across(other.floor, side) : beside(other.floor, side));
                if (spread(span.heights, other.heights) > gait.climb)
                    dots = climbable(field, span, other, dots, side, gait.climb);
                if (dots == 0) continue;
                Step& step = field.steps.items.emplace_back();
                step.dots = dots, step.to = to, step.side = std::uint8_t(side), step.leaves_cell = leaves_cell;
                surroundings.add(other.heights);
                if (dots == kSideDots[side]) whole_sides |= 1 << side;
            }
        };
        const bool has_all_sides = field.contains(span.cell, 1);
        for (int side = 0; side < 4; ++side) {
            if (has_all_sides || field.contains(span.cell + kSides[side]))
                look_in(span.cell + kSides[side], side, true);
        }
        for (int side = 0; side < 4 && span.floor != kAllDots; ++side) look_in(span.cell, side, false);
        field.steps.close();
        span.surroundings = surroundings;
        span.is_inland = whole_sides == 15 && span.floor == kAllDots;
    }
}

}  // namespace navbake::walk
