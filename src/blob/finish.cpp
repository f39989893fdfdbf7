#include "blob/finish.hpp"

#include "blob/spatial_order.hpp"
#include "support/parallel.hpp"

namespace navbake::blob {

namespace {

/// On the piece's lattice: eight waypoints, so that 64 consecutive ones make a square.
double band_width(const Layer& layer, std::size_t piece) {
    constexpr double kColumns = 8;
    const auto frame = std::ranges::find(layer.frames, piece, &Frame::piece);
    if (layer.spacing == 0 || frame == layer.frames.end()) return kHuge;
    // The spacing is stored as a float, and a layer that is read back must get the same order.
    return kColumns * float(layer.spacing) / length(frame->to_layer.x);
}

}  // namespace

std::vector<RegionId> first_regions(const Layer& layer) {
    std::vector<RegionId> firsts{0};
    for (const Frame& frame : layer.frames) firsts.push_back(firsts.back() + layer.pieces[frame.piece].size());
    return firsts;
}

Layer in_spatial_order(const Layer& layer) {
    Layer result = layer;
    const auto new_indices = parallel_map(layer.pieces.size(), [&](std::size_t i) {
        const auto order = layer.kind == LayerKind::graph
                               ? row_order(layer.pieces[i], band_width(layer, i))
                               : spatial_order(region_bounds(layer.pieces[i], layer.kind), leaf_size_of(layer.kind));
        result.pieces[i] = reordered(layer.pieces[i], layer.kind, order);
        return inverted(order);
    });

    std::vector<RegionId> new_id;
    for (const Frame& frame : layer.frames) {
        const auto first = static_cast<RegionId>(new_id.size());
        for (const std::uint32_t index : new_indices[frame.piece]) new_id.push_back(first + index);
    }
    for (RegionId& id : result.removed) id = new_id[id];
    for (Seam& seam : result.seams) seam = {new_id[seam.from], new_id[seam.to]};
    for (Join& join : result.joins) {
        join.from = new_id[join.from];
        join.to = new_id[join.to];
    }
    std::sort(result.seams.begin(), result.seams.end());
    result.marks.clear();
    for (const auto& [id, marks] : layer.marks) result.marks.emplace(new_id[id], marks);

    std::vector<std::uint32_t> order(result.joins.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t join) { return result.joins[join].from; });
    const auto sort = [&](auto& values) {
        const auto before = values;
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = before[order[i]];
    };
    sort(result.joins);
    sort(result.join_marks);
    sort(result.join_clearances);
    return result;
}

Components::Labels label_components(const Layer& layer) {
    const std::vector<RegionId> firsts = first_regions(layer);
    std::vector<bool> removed(firsts.back());
    for (const RegionId id : layer.removed) removed[id] = true;

    Components joined(firsts.back());
    for (std::size_t f = 0; f < layer.frames.size(); ++f) {
        const Piece& piece = layer.pieces[layer.frames[f].piece];
        for (std::uint32_t i = 0; i < piece.size(); ++i) {
            if (removed[firsts[f] + i]) continue;
            for (const RegionId link : piece.links[i]) {
                if (link != kNoRegion && !removed[firsts[f] + link]) joined.join(firsts[f] + i, firsts[f] + link);
            }
        }
    }
    for (const Seam& seam : layer.seams) joined.join(seam.from, seam.to);
    for (const Join& join : layer.joins) joined.join(join.from, join.to);

    Components::Labels labels{std::vector<std::uint32_t>(firsts.back())};
    for (RegionId id = 0; id < firsts.back(); ++id) {
        if (!removed[id]) labels.of[id] = joined.root(id) == id ? labels.count++ : labels.of[joined.root(id)];
    }
    for (const RegionId id : layer.removed) labels.of[id] = labels.count;
    return labels;
}

}  // namespace navbake::blob
