/// Neighbouring samples whose heights differ by fewer metres have no step between them.
constexpr float kSmooth = 0.045F;

/// Samples of one span that have floor within a thin range of heights.
struct Slice {
    Mask samples = 0;
    HeightRange heights;
};

/// Heights above some level: a span's own, and the extremes of the floor in its block and in the ring round it.
struct NeighbourHeights {
    NeighbourHeights(const Heightfield& field, std::uint32_t index, Mask samples, double level) {
        lowest.fill(kFar);
        highest.fill(-kFar);
        const Span& span = field.spans.items[index];
        for (const SpanFragment& fragment : field.fragments_of(span)) {
            const TileFace face = field.faces[fragment.face];
            for (int bit = 0; bit < 64; bit += kLanes) {
                const auto is_here = lanes_of((fragment.samples & span.floor) >> bit);
                StoreU(IfThenElse(is_here, sample_heights(face, span.block, level, bit), load(own[bit])), kFloats,
                       &own[bit]);
            }
        }
        for (int bit = 0; bit < 64; bit += kLanes) {
            const auto is_floor = lanes_of(span.floor >> bit);
            StoreU(IfThenElse(is_floor, load(own[bit]), all(kFar)), kFloats, &lowest[ring_index(sample_of(bit))]);
            StoreU(IfThenElse(is_floor, load(own[bit]), all(-kFar)), kFloats, &highest[ring_index(sample_of(bit))]);
        }

        field.for_each_connection(index, [&](const Connection& connection) {
            const int along = (connection.side + 1) % 4;
            const Mask wanted = samples | beside(samples, along) | beside(samples, opposite(along));
            for (const SpanFragment& fragment : field.fragments_of(field.spans.items[connection.to])) {
                const TileFace& face = field.faces[fragment.face];
                for_each_bit(connection.onto(fragment.samples) & wanted, [&](int bit) {
                    const Point sample = sample_of(bit) + kSides[connection.side];
                    const auto y = float(face.height_at(span.block * kBlockSamples + sample) - level);
                    lowest[ring_index(sample)] = std::min(lowest[ring_index(sample)], y);
                    highest[ring_index(sample)] = std::max(highest[ring_index(sample)], y);
                });
            }
        });
    }

    std::array<float, 64> own{};
    std::array<float, kRingSamples> lowest, highest;
};

/// Appends the slices of some of a span's samples. The edge of a step runs through samples, so that those beside it are
/// in the slices of both heights. `ground` holds the heights of the span's samples and of those one step away.
HWY_NOINLINE HWY_FLATTEN void add_slices(std::vector<Slice>& slices, const Heightfield& field, std::uint32_t span,
                                         Mask samples, HeightRange ground, const GridSettings& grid) {
    const NeighbourHeights floor(field, span, samples, ground.lo);
    std::array<float, 64> below, above;
    Mask has_below = 0, has_above = 0;
    const VecF smooth = all(kSmooth * float(grid.scale));
    for (int bit = 0; bit < 64; bit += kLanes) {
        VecF lowest = all(kFar), highest = all(-kFar);
        for (int i = 0; i < 9; ++i) {
            const int near = ring_index(sample_of(bit) + Point{i % 3 - 1, i / 3 - 1});
            lowest = lower(load(floor.lowest[near]), lowest);
            highest = higher(load(floor.highest[near]), highest);
        }
        StoreU(lowest, kFloats, &below[bit]);
        StoreU(highest, kFloats, &above[bit]);
        has_below |= bits_of(load(floor.own[bit]) - lowest > smooth) << bit;
        has_above |= bits_of(highest - load(floor.own[bit]) > smooth) << bit;
    }

    const auto per_metre = float(1 / grid.slice_height);
    const int last = int(ground.size() * per_metre);
    const auto first = slices.insert(slices.end(), last + 1, Slice{});
    const auto add = [&](Mask some, const std::array<float, 64>& heights) {
        for_each_bit(some & samples, [&](int bit) {
            Slice& slice = first[std::min(int(std::abs(heights[bit]) * per_metre), last)];
            slice.samples |= Mask{1} << bit;
            slice.heights.add(ground.lo + heights[bit]);
        });
    };
    add(kAllSamples, floor.own);
    add(has_below, below);
    add(has_above, above);
    slices.erase(std::remove_if(first, slices.end(), [](Slice slice) { return slice.samples == 0; }), slices.end());
}
