
#include "fly/boxes.hpp"
#include "fly/stages.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// Added to the radius to cover rounding in the transform to voxels. It is less than the rasterizer adds, so that
/// free voxels count as clear here too.
constexpr double kSlack = tolerance::kContact / 2;

/// Two voxels, one of each cell, in the middle of the widest face that their voxels share.
std::optional<IntBox> contact(const CandidateCell& a, const CandidateCell& b) {
    std::vector<IntBox> facing;
    std::copy_if(b.voxels.begin(), b.voxels.end(), std::back_inserter(facing),
                 [&](const IntBox& box) { return box.touches(a.box); });
    std::optional<IntBox> best;
    double best_area = 0;
    for (const IntBox& ours : a.voxels) {
        if (!ours.touches(b.box)) continue;
        for (const IntBox& theirs : facing) {
            if (!share_face(ours, theirs)) continue;
            IntBox face = intersection(ours, theirs);
            const int axis = largest_axis(-face.size());
            ++face.hi[axis];
            if (face.volume() <= best_area) continue;
            best_area = face.volume();
            best = IntBox{face.centre(), face.centre() + Int3::all(1)};
            --best->lo[axis];
        }
    }
    return best;
}

/// For each cell, the contacts between its voxels and a neighbour's that cuts have closed with no way round.
Lists<IntBox> closed_contacts(std::span<const CandidateCell> cells, const CellGraph& graph) {
    using Found = std::vector<std::pair<std::uint32_t, IntBox>>;
    const auto of_cell = parallel_map(cells.size(), [&](std::size_t index) {
        const auto a = static_cast<std::uint32_t>(index);
        Found found;
        for (const std::uint32_t b : graph.touching(a)) {
            if (b < a || graph.linked(a, b)) continue;
            const std::optional<IntBox> shared = contact(cells[a], cells[b]);
            if (shared && !graph.joined_near(*shared, std::array{a, b}))
                found.insert(found.end(), {{a, *shared}, {b, *shared}});
        }
        return found;
    });
    Found all;
    for (const Found& found : of_cell) all.insert(all.end(), found.begin(), found.end());
    return Lists<IntBox>::grouped(cells.size(), all);
}

/// Fits the cells beside `contacts` anew, with those pinned. Pins are never lifted, so repeating this comes to an end.
void reopen(std::vector<CandidateCell>& cells, const Lists<IntBox>& contacts, const Clearance& clearance) {
    auto refitted = parallel_map(cells.size(), [&](std::size_t i) {
        if (contacts[i].empty()) return std::vector<CandidateCell>{};
        CandidateCell& cell = cells[i];
        cell.pins.insert(cell.pins.end(), contacts[i].begin(), contacts[i].end());
        std::vector<CandidateCell> parts = partition({cell.voxels, link_boxes(cell.voxels)}, clearance, cell.pins);
        for (CandidateCell& part : parts) {
            part.component = cell.component;
            part.pins = cell.pins;
        }
        return parts;
    });
    for (std::size_t i = 0; i < refitted.size(); ++i) {
        if (refitted[i].empty()) continue;
        cells[i] = std::move(refitted[i].front());
        std::move(refitted[i].begin() + 1, refitted[i].end(), std::back_inserter(cells));
    }
}

/// Takes the cells out of `graph` that lie in the fringe and that no route needs, smallest first. Returns the rest.
std::vector<std::uint32_t> prune(std::span<const CandidateCell> cells, CellGraph& graph) {
    std::vector<std::pair<double, std::uint32_t>> order;
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        if (cells[i].expendable) order.emplace_back(cells[i].box.volume(), i);
    }
    std::sort(order.begin(), order.end());
    std::vector<bool> dropped(cells.size());
    for (const auto& [volume, i] : order) {
        dropped[i] = !graph.links(i).empty() && graph.joined_near(cells[i].box, graph.links(i), i);
        if (dropped[i]) graph.isolate(i);
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        if (!dropped[i]) kept.push_back(i);
    }
    return kept;
}

blob::Piece piece_of(std::span<const CandidateCell> cells, const CellGraph& graph,
                     std::span<const std::uint32_t> kept) {
    std::vector<RegionId> new_id(cells.size());
    blob::Piece piece;
    for (const std::uint32_t i : kept) {
        new_id[i] = piece.size();
        piece.boxes.push_back(cells[i].box);
        piece.cuts.add(cells[i].cuts);
        piece.links.add(graph.links(i));
    }
    for (RegionId& link : piece.links.items) link = new_id[link];
    return piece;
}

}  // namespace

blob::Piece cut_cells(FreeSpace space, std::span<const Triangle> triangles, double radius) {
    const Clearance clearance{TriangleTree(triangles), radius + kSlack};
    std::vector<CandidateCell> cells = partition(std::move(space), clearance);
    for (;;) {
        CellGraph graph(cells);
        const Lists<IntBox> closed = closed_contacts(cells, graph);
        if (closed.items.empty()) return piece_of(cells, graph, prune(cells, graph));
        reopen(cells, closed, clearance);
    }
}

}  // namespace navbake::fly
