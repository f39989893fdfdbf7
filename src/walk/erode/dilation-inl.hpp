/// Grows sets of samples by a disc, along the floor that they lie on.
class Dilation {
public:
    Dilation(const Heightfield& field, const DiscStamps& discs)
        : field_(field),
          discs_(discs),
          padded_(discs.size + 2 * discs.stride),
          spare_(discs.size),
          visited_by_(field.spans.items.size()),
          queue_(field.spans.items.size() + 1) {}

    /// Calls `cover(span, samples)` for what the discs round some of a span's samples cover.
    template <class Cover>
    void round_samples(std::uint32_t span, Mask samples, Cover&& cover) {
        Centres centres;
        for_each_bit(samples, [&](int bit) { centres.add(discs_.around(sample_of(bit))); });
        if (centres.count == 0) return;
        draw(centres, stamp());
        for (const QueuedSpan& visit : flood(span)) cover(visit.span, stamp()[visit.place]);
    }

    /// The same for the discs round each place without floor that adjoins one of `samples`.
    template <class Cover>
    void round_edges(std::uint32_t index, Mask samples, Cover&& cover) {
        const Span& span = field_.spans.items[index];
        std::array<Mask, 4> boundary{};
        for (int side = 0; side < 4; ++side) boundary[side] = samples & span.floor & ~beside(span.floor, side);
        field_.for_each_connection(
            index, [&](const Connection& connection) { boundary[connection.side] &= ~connection.samples; });
        const Mask edge = boundary[0] | boundary[1] | boundary[2] | boundary[3];
        if (edge == 0) return;

        Centres centres;
        Mask missing = 0;
        for (int side = 0; side < 4; ++side) {
            missing |= beside(boundary[side], opposite(side));
            if (!field_.contains(span.block + kSides[side])) continue;
            for_each_bit(boundary[side] & kSideSamples[side],
                         [&](int bit) { centres.add(discs_.around(sample_of(bit) + kSides[side])); });
        }
        for_each_bit(missing, [&](int bit) { centres.add(discs_.around(sample_of(bit))); });
        if (centres.count == 0) return;
        draw(centres, stamp());
        const std::span<const QueuedSpan> reached = flood(index);
        const auto has_step = [&](const QueuedSpan& visit) {
            return field_.spans.items[visit.span].extra_connections != kNone;
        };
        if (std::ranges::any_of(reached, has_step)) keep_round(edge);
        for (const QueuedSpan& visit : reached) cover(visit.span, stamp()[visit.place]);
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
        /// A bit for each side that does not lead back towards the centres.
        unsigned outwards;
    };

    [[nodiscard]] Mask* stamp() { return &padded_[discs_.stride]; }

    /// Sets `stamp` to the union of the discs.
    void draw(const Centres& centres, Mask* stamp) const {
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
    }

    /// Cuts the stamp down to the discs round `samples`. The ground beside a stair ends at places that lie on the
    /// stair, and their discs would take a sample more from each of its sides than its own ledges do. On the near side
    /// of an edge this changes nothing.
    void keep_round(Mask samples) {
        Centres centres;
        for_each_bit(samples, [&](int bit) { centres.add(discs_.around(sample_of(bit))); });
        draw(centres, spare_.data());
        std::transform(spare_.begin(), spare_.end(), stamp(), stamp(), std::bit_and());
    }

    /// The spans under the stamp. A flood fill from `start` keeps the discs off the floors above and below.
    /// It only moves outwards, as a straight line does, or it would get from under a ramp onto it by way of its foot.
    [[nodiscard]] std::span<const QueuedSpan> flood(std::uint32_t start) {
        const Mask* const covered = stamp();
        const std::array<int, 4> moves{-1, discs_.stride, 1, -discs_.stride};
        const std::uint32_t number = ++floods_;
        QueuedSpan* end = queue_.data();
        const auto reach = [&](std::uint32_t span, int place, unsigned outwards, bool is_allowed) {
            // Always writes, and advances only for a new span under the stamp. That avoids a branch.
            *end = {.span = span, .place = place, .outwards = outwards};
            const bool is_new = is_allowed & (visited_by_[span] != number);
            visited_by_[span] = is_new ? number : visited_by_[span];
            end += int(is_new) & int(covered[place] != 0);
        };
        reach(start, discs_.border * discs_.stride + discs_.border, 0b1111, true);
        for (const QueuedSpan* visit = queue_.data(); visit != end; ++visit) {
            const QueuedSpan from = *visit;
            const Span& span = field_.spans.items[from.span];
            const auto step = [&](std::uint32_t to, int side) {
                reach(to, from.place + moves[side], from.outwards & ~(1U << opposite(side)),
                      (from.outwards >> side & 1) != 0);
            };

            for (int side = 0; side < 4; ++side) step(span.next[side], side);
            for (std::uint32_t extra = span.extra_connections; extra != kNone;) {
                const Connection& connection = field_.extra_connections[extra];
                if (connection.leaves_block) {
                    step(connection.to, connection.side);
                } else {
                    reach(connection.to, from.place, from.outwards, true);
                }
                extra = connection.next_extra;
            }
        }
        return {queue_.data(), end};
    }

    const Heightfield& field_;
    const DiscStamps& discs_;
    /// An empty row before and after, and the empty column of each disc, stop the flood fill at the stamp's sides.
    std::vector<Mask> padded_;
    std::vector<Mask> spare_;
    std::vector<std::uint32_t> visited_by_;
    std::uint32_t floods_ = 0;
    std::vector<QueuedSpan> queue_;
};
