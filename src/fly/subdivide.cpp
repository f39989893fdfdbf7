#include "fly/subdivide.hpp"

#include "blob/finish.hpp"
#include "fly/boxes.hpp"
#include "fly/cell_shapes.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// In cubic cells. What the cuts leave of a part may be too little to keep.
constexpr double kLeastVolume = 0.01;

struct Subdivision {
    std::vector<std::uint32_t> removed;
    blob::Piece parts;
    /// The cell that each part came from.
    std::vector<std::uint32_t> origins;
    /// From a part to a cell that stays.
    std::vector<Seam> seams;
};

void add_part(const blob::Piece& piece, std::uint32_t cell, const IntBox& box, Subdivision& result) {
    std::vector<Cut> cuts;
    for (const Cut& cut : piece.cuts[cell]) {
        const Int3 n = normal_direction(cut.normal), shift = box.lo - piece.boxes[cell].lo, size = box.size();
        const Cut moved{cut.offset - n.x * shift.x - n.y * shift.y - n.z * shift.z, cut.normal};
        const int furthest = std::max(n.x, 0) * size.x + std::max(n.y, 0) * size.y + std::max(n.z, 0) * size.z;
        if (furthest > moved.offset) cuts.push_back(moved);
    }
    if (!cuts.empty() && CellShape(box, cuts).volume() < kLeastVolume) return;
    result.parts.boxes.push_back(box);
    result.parts.cuts.add(cuts);
    result.origins.push_back(cell);
}

/// Two cells may be linked only if the cells that they came from were one, or were linked.
void link_parts(const blob::Piece& piece, Subdivision& result) {
    blob::Piece& parts = result.parts;
    std::vector<std::uint32_t>& origins = result.origins;
    const std::size_t count = parts.boxes.size();
    std::vector<bool> is_removed(piece.size());
    for (const std::uint32_t cell : result.removed) is_removed[cell] = true;

    std::vector<IntBox> boxes = parts.boxes;
    for (std::uint32_t cell = 0; cell < piece.size(); ++cell) {
        if (is_removed[cell] ||
            std::ranges::none_of(piece.links[cell], [&](RegionId next) { return is_removed[next]; }))
            continue;
        boxes.push_back(piece.boxes[cell]);
        origins.push_back(cell);
    }

    const Lists<std::uint32_t> touching = link_boxes(boxes);
    for (std::uint32_t i = 0; i < count; ++i) {
        const CellShape own = shape_of(parts, i);
        const auto were_linked = piece.links[origins[i]];
        for (const std::uint32_t other : touching[i]) {
            const std::uint32_t origin = origins[other];
            if (origin != origins[i] && std::ranges::find(were_linked, origin) == were_linked.end()) continue;
            if (!share_portal(own, other < count ? shape_of(parts, other) : shape_of(piece, origin))) continue;
            if (other < count) {
                parts.links.items.push_back(other);
            } else {
                result.seams.push_back({i, origin});
            }
        }
        parts.links.close();
    }
}

Subdivision subdivide(const blob::Piece& piece, const CellDivider& divide) {
    Subdivision result;
    std::vector<IntBox> boxes;
    for (std::uint32_t cell = 0; cell < piece.size(); ++cell) {
        boxes.clear();
        if (!divide(cell, boxes)) continue;
        result.removed.push_back(cell);
        for (const IntBox& box : boxes) add_part(piece, cell, box, result);
    }
    if (!result.removed.empty()) link_parts(piece, result);
    return result;
}

}  // namespace

void subdivide_cells(blob::Layer& layer, std::size_t first_frame,
                     const std::function<CellDivider(const blob::Frame&)>& divider_for) {
    const std::vector<RegionId> firsts = blob::first_regions(layer);
    std::vector<Subdivision> results = parallel_map(layer.frames.size() - first_frame, [&](std::size_t i) {
        const blob::Frame& frame = layer.frames[first_frame + i];
        return subdivide(layer.pieces[frame.piece], divider_for(frame));
    });

    RegionId next = firsts.back();
    for (std::size_t f = first_frame; f + 1 < firsts.size(); ++f) {
        Subdivision& result = results[f - first_frame];
        for (const std::uint32_t cell : result.removed) layer.removed.push_back(firsts[f] + cell);
        if (result.parts.size() == 0) continue;
        for (const Seam& seam : result.seams) {
            layer.seams.push_back({next + seam.from, firsts[f] + seam.to});
            layer.seams.push_back({firsts[f] + seam.to, next + seam.from});
        }
        next += result.parts.size();
        layer.frames.push_back(
            {layer.frames[f].to_layer, std::uint32_t(layer.pieces.size()), layer.frames[f].part, true});
        layer.pieces.push_back(std::move(result.parts));
    }
}

}  // namespace navbake::fly
