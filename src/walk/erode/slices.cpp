#include "walk/erode/slices.hpp"

#include "walk/heightfield/sample_heights.hpp"

namespace navbake::walk {
namespace {

/// Neighbouring samples whose heights differ by less have no step between them.
constexpr float kSmooth = 0.045F;
constexpr float kFar = 1e30F;

/// The lowest and the highest floor at each sample of a block and of the ring round it, above some level.
class NeighbourHeights {
public:
    NeighbourHeights(const Heightfield& field, std::uint32_t index, Mask samples, double level) {
        lowest_.fill(kFar);
        highest_.fill(-kFar);
        const Span& span = field.spans.items[index];
        for (const SpanFragment& fragment : field.fragments_of(span)) {
            const SampleHeights heights(field.faces[fragment.face], span.block * kBlockSamples, level);
            for (int z = 0; z < kBlockSamples; ++z) {
                const Floats row =
                    lanes_of((fragment.samples & span.floor) >> 8 * z) ? heights.row(z) : load(&own[8 * z]);
                store(&own[8 * z], row);
            }
        }
        for (int z = 0; z < kBlockSamples; ++z) {
            const Ints is_floor = lanes_of(span.floor >> 8 * z);
            store(&lowest_[place_of({0, z})], is_floor ? load(&own[8 * z]) : all(kFar));
            store(&highest_[place_of({0, z})], is_floor ? load(&own[8 * z]) : all(-kFar));
        }

        field.for_each_connection(index, [&](const Connection& connection) {
            const int along = (connection.side + 1) % 4;
            const Mask wanted = samples | beside(samples, along) | beside(samples, opposite(along));
            for (const SpanFragment& fragment : field.fragments_of(field.spans.items[connection.to])) {
                const TileFace& face = field.faces[fragment.face];
                for_each_bit(connection.onto(fragment.samples) & wanted, [&](int bit) {
                    const Point sample = sample_of(bit) + kSides[connection.side];
                    const auto y = float(face.height_at(span.block * kBlockSamples + sample) - level);
                    lowest_[place_of(sample)] = std::min(lowest_[place_of(sample)], y);
                    highest_[place_of(sample)] = std::max(highest_[place_of(sample)], y);
                });
            }
        });
    }

    // The extremes at and next to each sample of a row.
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
    static constexpr std::size_t kWidth = kBlockSamples + 2;
    static constexpr std::size_t place_of(Point sample) { return (sample.z + 1) * kWidth + sample.x + 1; }

    std::array<float, kWidth * kWidth> lowest_, highest_;
};

}  // namespace

void add_slices(std::vector<Slice>& slices, const Heightfield& field, std::uint32_t span, Mask samples,
                HeightRange ground, const GridSettings& grid) {
    const auto per_metre = float(1 / grid.slice_height);
    const int last = int(ground.size() * per_metre);
    slices.resize(slices.size() + last + 1);
    const auto first = slices.end() - last - 1;
    const auto add = [&](Mask some, const std::array<float, 64>& heights) {
        for_each_bit(some & samples, [&](int bit) {
            Slice& slice = first[std::min(int(std::abs(heights[bit]) * per_metre), last)];
            slice.samples |= Mask{1} << bit;
            slice.heights.add(ground.lo + heights[bit]);
        });
    };

    vectorized([&] {
        const NeighbourHeights floor(field, span, samples, ground.lo);
        std::array<float, 64> below, above;
        Mask has_below = 0, has_above = 0;
        for (int z = 0; z < kBlockSamples; ++z) {
            const Floats own = load(&floor.own[8 * z]), lowest = floor.lowest_near(z), highest = floor.highest_near(z);
            store(&below[8 * z], lowest);
            has_below |= bits_of(own - lowest > kSmooth) << 8 * z;
            store(&above[8 * z], highest);
            has_above |= bits_of(highest - own > kSmooth) << 8 * z;
        }
        add(kAllSamples, floor.own);
        add(has_below, below);
        add(has_above, above);
    });
    slices.erase(std::remove_if(first, slices.end(), [](const Slice& slice) { return slice.samples == 0; }),
                 slices.end());
}

}  // namespace navbake::walk
