/// Grows sets of samples by a disc, along the floor that they lie on.
class Dilation {
public:
    Dilation(const Heightfield& field, const DiscStamps& discs)
        : field_(field),
          discs_(discs),
          padded_(discs.size + 2 * discs.stride),
          visited_by_(field.spans.items.size()),
          queue_(field.spans.items.size() + 1) {}

    /// Calls `cover(span, samples)` for what the discs round some of a span's samples cover.
    template <class Cover>
    void round_samples(std::uint32_t span, Mask samples, Cover&& cover) {
        Centres centres;
        for_each_bit(samples, [&](int bit) { centres.add(discs_.around(sample_of(bit))); });
        spread(span, centres, cover);
    }

    /// The same for the discs round each place without floor that adjoins one of `samples`.
    template <class Cover>
    void round_edges(std::uint32_t index, Mask samples, Cover&& cover) {
        const Span& span = field_.spans.items[index];
        std::array<Mask, 4> boundary{};
        for (int side = 0; side < 4; ++side) boundary[side] = samples & span.floor & ~beside(span.floor, side);
        field_.for_each_connection(
            index, [&](const Connection& connection) { boundary[connection.side] &= ~connection.samples; });
        if ((boundary[0] | boundary[1] | boundary[2] | boundary[3]) == 0) return;

        Centres centres;
        Mask missing = 0;
        for (int side = 0; side < 4; ++side) {
            missing |= beside(boundary[side], opposite(side));
            if (!field_.contains(span.block + kSides[side])) continue;
            for_each_bit(boundary[side] & kSideSamples[side],
                         [&](int bit) { centres.add(discs_.around(sample_of(bit) + kSides[side])); });
        }
        for_each_bit(missing, [&](int bit) { centres.add(discs_.around(sample_of(bit))); });
        spread(index, centres, cover);
    }

private:
    /// The stamps of the discs that are drawn from one block.
    struct Centres {
        std::array<const Mask*, kRingSamples> stamps;
        std::size_t count = 0;

        void add(const Mask* stamp) { stamps[count++] = stamp; }
    };

    /// A span, and its block's place in the stamp.
    struct QueuedSpan {
        std::uint32_t span;
        int place;
    };

    /// Returns the union of the discs.
    const Mask* draw(const Centres& centres) {
        Mask* const stamp = &padded_[discs_.stride];
        // Four vectors of the stamp at a time stay in registers.
        constexpr hn::CappedTag<Mask, DiscStamps::kBatch / 4> kMasks;
        constexpr int kWidth = int(hn::MaxLanes(kMasks));
        for (int first = 0; first < discs_.size; first += 4 * kWidth) {
            std::array batch{Zero(kMasks), Zero(kMasks), Zero(kMasks), Zero(kMasks)};
            for (const Mask* disc : std::span(centres.stamps).first(centres.count)) {
                for (int part = 0; part < 4; ++part) batch[part] |= LoadU(kMasks, disc + first + part * kWidth);
            }
            for (int part = 0; part < 4; ++part) StoreU(batch[part], kMasks, stamp + first + part * kWidth);
        }
        return stamp;
    }

    /// A flood fill from the span keeps the discs off the floors above and below.
    template <class Cover>
    void spread(std::uint32_t start, const Centres& centres, Cover&& cover) {
        if (centres.count == 0) return;
        const Mask* const stamp = draw(centres);
        const std::array<int, 4> moves{-1, discs_.stride, 1, -discs_.stride};
        const std::uint32_t flood = ++floods_;
        QueuedSpan* end = queue_.data();
        const auto reach = [&](std::uint32_t span, int place) {
            // Always writes, and advances only for a new span under the stamp. That avoids a branch.
            *end = {.span = span, .place = place};
            end += int(std::exchange(visited_by_[span], flood) != flood) & int(stamp[place] != 0);
        };
        reach(start, discs_.border * discs_.stride + discs_.border);
        for (const QueuedSpan* visit = queue_.data(); visit != end; ++visit) {
            const auto [index, place] = *visit;
            const Span& span = field_.spans.items[index];
            cover(index, stamp[place]);
            for (int side = 0; side < 4; ++side) reach(span.next[side], place + moves[side]);
            for (std::uint32_t extra = span.extra_connections; extra != kNone;) {
                const Connection& connection = field_.extra_connections[extra];
                reach(connection.to, connection.leaves_block ? place + moves[connection.side] : place);
                extra = connection.next_extra;
            }
        }
    }

    const Heightfield& field_;
    const DiscStamps& discs_;
    /// An empty row before and after, and the empty column of each disc, stop the flood fill at the stamp's sides.
    std::vector<Mask> padded_;
    std::vector<std::uint32_t> visited_by_;
    std::uint32_t floods_ = 0;
    std::vector<QueuedSpan> queue_;
};
