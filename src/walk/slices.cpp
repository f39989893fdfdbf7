#include "walk/slices.hpp"

#include "walk/dot_heights.hpp"

namespace navbake::walk {
namespace {

/// Neighbouring dots whose heights differ by less have no step between them.
constexpr float kSmooth = 0.045F;
constexpr float kFar = 1e30F;

/// The lowest and the highest floor at each dot of a cell and of the ring round it, above some level.
class Neighbourhood {
public:
    Neighbourhood(const Field& field, std::uint32_t index, Mask dots, double level) {
        lowest_.fill(kFar);
        highest_.fill(-kFar);
        const Span& span = field.spans.items[index];
        for (const Fragment& fragment : field.fragments_of(span)) {
            const DotHeights heights(field.faces[fragment.face], span.cell * kCellDots, level);
            for (int z = 0; z < kCellDots; ++z) {
                const Floats row = lanes_of((fragment.dots & span.floor) >> 8 * z) ? heights.row(z) : load(&own[8 * z]);
                store(&own[8 * z], row);
            }
        }
        for (int z = 0; z < kCellDots; ++z) {
            const Ints is_floor = lanes_of(span.floor >> 8 * z);
            store(&lowest_[place_of({0, z})], is_floor ? load(&own[8 * z]) : all(kFar));
            store(&highest_[place_of({0, z})], is_floor ? load(&own[8 * z]) : all(-kFar));
        }

        field.for_each_step(index, [&](const Step& step) {
            const int along = (step.side + 1) % 4;
            const Mask wanted = dots | beside(dots, along) | beside(dots, opposite(along));
            for (const Fragment& fragment : field.fragments_of(field.spans.items[step.to])) {
                const Face& face = field.faces[fragment.face];
                for_each_bit(step.onto(fragment.dots) & wanted, [&](int bit) {
                    const Point dot = dot_of(bit) + kSides[step.side];
                    const auto y = float(face.height_at(span.cell * kCellDots + dot) - level);
                    lowest_[place_of(dot)] = std::min(lowest_[place_of(dot)], y);
                    highest_[place_of(dot)] = std::max(highest_[place_of(dot)], y);
                });
            }
        });
    }

    // The extremes at and next to each dot of a row.
    [[nodiscard, gnu::always_inline]] Floats lowest_near(int z) const {
        Floats result = all(kFar);
        for (int i = 0; i < 9; ++i) result = lower(load(&lowest_[place_of({i % 3 - 1, z + i / 3 - 1})]), result);
        return result;
    }
    [[nodiscard, gnu::always_inline]] Floats highest_near(int z) const {
        Floats result = all(-kFar);
        for (int i = 0; i < 9; ++i) result = higher(load(&highest_[place_of({i % 3 - 1, z + i / 3 - 1})]), result);
        return result;
    }

    /// The span's own floor, by bit.
    std::array<float, 64> own{};

private:
    static constexpr std::size_t kWidth = kCellDots + 2;
    static constexpr std::size_t place_of(Point dot) { return (dot.z + 1) * kWidth + dot.x + 1; }

    std::array<float, kWidth * kWidth> lowest_, highest_;
};

}  // namespace

void add_slices(std::vector<Slice>& slices, const Field& field, std::uint32_t span, Mask dots, Heights ground,
                const Gait& gait) {
    const auto per_metre = float(1 / gait.slice);
    const int last = int(ground.size() * per_metre);
    slices.resize(slices.size() + last + 1);
    const auto first = slices.end() - last - 1;
    const auto add = [&](Mask some, const std::array<float, 64>& heights) {
        for_each_bit(some & dots, [&](int bit) {
            Slice& slice = first[std::min(int(std::abs(heights[bit]) * per_metre), last)];
            slice.dots |= Mask{1} << bit;
            slice.heights.add(ground.lo + heights[bit]);
        });
    };

    vectorized([&] {
        const Neighbourhood floor(field, span, dots, ground.lo);
        std::array<float, 64> below, above;
        Mask has_below = 0, has_above = 0;
        for (int z = 0; z < kCellDots; ++z) {
            const Floats own = load(&floor.own[8 * z]), lowest = floor.lowest_near(z), highest = floor.highest_near(z);
            store(&below[8 * z], lowest);
            has_below |= bits_of(own - lowest > kSmooth) << 8 * z;
            store(&above[8 * z], highest);
            has_above |= bits_of(highest - own > kSmooth) << 8 * z;
        }
        add(kAllDots, floor.own);
        add(has_below, below);
        add(has_above, above);
    });
    slices.erase(std::remove_if(first, slices.end(), [](const Slice& slice) { return slice.dots == 0; }), slices.end());
}

}  // namespace navbake::walk
