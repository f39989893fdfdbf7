/// A span, and its block's place in the stamp.
struct QueuedSpan {
    std::uint32_t span;
    int place;
};

/// Draws a disc round each sample without floor that adjoins the span. Returns whether there are any.
bool draw_stamp(const Heightfield& field, std::uint32_t index, const DiscStamps& stamps, Mask* stamp) {
    const Span& span = field.spans.items[index];
    std::array<Mask, 4> boundary{};
    for (int side = 0; side < 4; ++side) boundary[side] = span.floor & ~beside(span.floor, side);
    field.for_each_connection(index,
                              [&](const Connection& connection) { boundary[connection.side] &= ~connection.samples; });
    if ((boundary[0] | boundary[1] | boundary[2] | boundary[3]) == 0) return false;

    std::array<const Mask*, kRingSamples> discs;
    auto* end = discs.data();
    const auto add = [&](Point sample) { *end++ = stamps.around(sample); };
    Mask missing = 0;
    for (int side = 0; side < 4; ++side) {
        missing |= beside(boundary[side], opposite(side));
        if (!field.contains(span.block + kSides[side])) continue;
        for_each_bit(boundary[side] & kSideSamples[side], [&](int bit) { add(sample_of(bit) + kSides[side]); });
    }
    for_each_bit(missing, [&](int bit) { add(sample_of(bit)); });

    // Four vectors of the stamp at a time stay in registers.
    constexpr hn::CappedTag<Mask, DiscStamps::kBatch / 4> kMasks;
    constexpr int kWidth = int(hn::MaxLanes(kMasks));
    for (int first = 0; first < stamps.size; first += 4 * kWidth) {
        std::array batch{Zero(kMasks), Zero(kMasks), Zero(kMasks), Zero(kMasks)};
        for (const Mask* disc : std::span(discs.data(), end)) {
            for (int part = 0; part < 4; ++part) batch[part] |= LoadU(kMasks, disc + first + part * kWidth);
        }
        for (int part = 0; part < 4; ++part) StoreU(batch[part], kMasks, stamp + first + part * kWidth);
    }
    return end != discs.data();
}

HWY_FLATTEN void erode_ledges(Heightfield& field, const DiscStamps& discs) {
    const std::span<Span> spans = field.spans.items;
    // An empty row before and after, and the empty column of each disc, stop the flood fill at the stamp's sides.
    std::vector<Mask> padded(discs.size + 2 * discs.stride);
    Mask* const stamp = &padded[discs.stride];
    const std::array<int, 4> moves{-1, discs.stride, 1, -discs.stride};
    std::vector<std::uint32_t> visited_by(spans.size(), kNone);
    std::vector<QueuedSpan> queue(spans.size() + 1);
    for (std::uint32_t ledge = 0; ledge < spans.size(); ++ledge) {
        if (spans[ledge].is_interior() || !draw_stamp(field, ledge, discs, stamp)) continue;
        // A flood fill from the ledge keeps the stamp off the floors above and below.
        QueuedSpan* end = queue.data();
        const auto reach = [&](std::uint32_t span, int place) {
            // Always writes, and advances only for a new span under the stamp. That avoids a branch.
            *end = {.span = span, .place = place};
            end += int(std::exchange(visited_by[span], ledge) != ledge) & int(stamp[place] != 0);
        };
        reach(ledge, discs.border * discs.stride + discs.border);
        for (const QueuedSpan* visit = queue.data(); visit != end; ++visit) {
            const auto [index, place] = *visit;
            Span& span = spans[index];
            span.walkable &= ~stamp[place];
            for (int side = 0; side < 4; ++side) reach(span.next[side], place + moves[side]);
            for (std::uint32_t extra = span.extra_connections; extra != kNone;) {
                const Connection& connection = field.extra_connections[extra];
                reach(connection.to, connection.leaves_block ? place + moves[connection.side] : place);
                extra = connection.next_extra;
            }
        }
    }
}
