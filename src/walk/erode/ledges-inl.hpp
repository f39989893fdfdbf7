/// For each span, the samples at the edge of a floor that have a wall or a rising cliff beside them.
std::vector<Mask> find_walled(const Heightfield& field, const GridSettings& grid) {
    std::vector<Mask> walled(field.spans.items.size());
    for (const TileFace& face : field.faces) {
        const double lowest = face.kind == TileFace::Kind::cliff ? kCliffFoot * grid.scale / 2 : grid.step;
        ContactFinder(field, face, kContactReach + grid.growth, {lowest, grid.height})
            .for_each([](const Span& span) { return !span.is_interior(); },
                      [&](std::uint32_t span, Mask samples) { walled[span] |= samples; });
    }
    return walled;
}

/// Calls `cover(span, samples)` for what lies within a disc of a floor's edge, except at the samples `left_out`.
template <class Cover>
void dilate_edges(const Heightfield& field, const DiscStamps& discs, std::span<const Mask> left_out, Cover&& cover) {
    Dilation dilation(field, discs);
    for (std::uint32_t index = 0; index < field.spans.items.size(); ++index) {
        if (field.spans.items[index].is_interior()) continue;
        dilation.round_edges(index, left_out.empty() ? kAllSamples : ~left_out[index], cover);
    }
}

HWY_FLATTEN void erode_ledges(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    Span* const spans = field.spans.items.data();
    const auto clear = [spans](std::uint32_t span, Mask samples) { spans[span].walkable &= ~samples; };
    // A floor also ends at the foot of a wall, from which the agent keeps its radius and no more.
    const bool is_wider = grid.ledge_clearance > grid.body_clearance;
    dilate_edges(field, is_wider ? discs.body : discs.ledge, {}, clear);
    if (is_wider) dilate_edges(field, discs.ledge, find_walled(field, grid), clear);
}
