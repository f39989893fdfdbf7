#include "walk/field.hpp"

namespace navbake::walk {
namespace {

/// Those of `dots` from which the neighbour towards `side`, a dot of `to`, is within climbing height.
Mask climbable(const Field& field, const Span& from, const Span& to, Mask dots, int side, double climb) {
    if (dots == 0 || spread(from.heights, to.heights) <= climb) return dots;
    if (gap(from.heights, to.heights) > climb) return 0;
    Mask result = 0;
    for_each_bit(dots, [&](int bit) {
        const double rise = field.height(to, bit_of(dot_of(bit) + kSides[side])) - field.height(from, bit);
        if (std::abs(rise) <= climb) result |= Mask{1} << bit;
    });
    return result;
}

}  // namespace

void find_steps(Field& field, const Gait& gait) {
    const std::vector<Span>& spans = field.spans.items;
    field.steps.items.reserve(spans.size() * 9 / 2);
    field.steps.starts.reserve(spans.size() + 1);
    for (std::uint32_t index = 0; index < spans.size(); ++index) {
        const Span& span = spans[index];
        const auto look_in = [&](Point cell, int side, bool leaves_cell) {
            for (std::uint32_t to = field.first_span(cell); to < field.end_span(cell); ++to) {
                if (to == index) continue;
                Step step{span.floor, to, std::uint8_t(side), leaves_cell};
                step.dots = climbable(field, span, spans[to], step.onto(spans[to].floor), side, gait.climb);
                if (step.dots != 0) field.steps.items.push_back(step);
            }
        };
        for (int side = 0; side < 4; ++side) {
            if (span.floor != kAllDots) look_in(span.cell, side, false);
            if (field.contains(span.cell + kSides[side])) look_in(span.cell + kSides[side], side, true);
        }
        field.steps.close();
    }
}

}  // namespace navbake::walk
