#include "fly/stages.hpp"

#include "fly/boxes.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// In voxel faces. Smaller openings would depend on rounding, and no path needs them.
constexpr double kSmallestPortal = 0.25;
/// How far from a place a way round it may lead, in voxels.
constexpr int kDetour = 3;

bool has_portal(const CandidateCell& a, const CandidateCell& b) {
    if (a.component != b.component) return false;
    const Box contact = to_box(intersection(a.box, b.box));
    Polygon portal = box_side(contact, largest_axis(-contact.size()), true);
    for (const CandidateCell* cell : {&a, &b}) {
        for (const Cut& cut : cell->cuts) portal.clip(cut.plane(cell->box));
    }
    return length(portal.area_normal()) / 2 >= kSmallestPortal;
}

}  // namespace

CellGraph::CellGraph(std::span<const CandidateCell> cells) : cells_(cells), links_(cells.size()) {
    std::vector<IntBox> boxes(cells.size());
    std::transform(cells.begin(), cells.end(), boxes.begin(), [](const CandidateCell& cell) { return cell.box; });
    touching_ = link_boxes(boxes);
    parallel_for(cells.size(), [&](std::size_t i) {
        links_[i].reserve(touching_[i].size());
        for (const std::size_t other : touching_[i]) {
            // Both ends ask in the same order, so that rounding cannot make a link one-way.
            if (has_portal(cells[std::min(i, other)], cells[std::max(i, other)])) links_[i].push_back(other);
        }
    });
}

bool CellGraph::linked(std::uint32_t a, std::uint32_t b) const {
    return std::binary_search(links_[a].begin(), links_[a].end(), b);
}

bool CellGraph::joined_near(const IntBox& place, std::span<const std::uint32_t> cells, std::uint32_t avoided) const {
    const auto has = [](const auto& list, std::uint32_t cell) {
        return std::find(list.begin(), list.end(), cell) != list.end();
    };
    const IntBox near = place.grown(kDetour);
    std::vector<std::uint32_t> reached{cells.front()};
    std::size_t missing = cells.size() - 1;
    for (std::size_t i = 0; i < reached.size() && missing > 0; ++i) {
        const IntBox part = intersection(cells_[reached[i]].box, near);
        for (const std::uint32_t next : links_[reached[i]]) {
            if (next == avoided || !cells_[next].box.touches(part) || has(reached, next)) continue;
            reached.push_back(next);
            if (has(cells, next)) --missing;
        }
    }
    return missing == 0;
}

void CellGraph::isolate(std::uint32_t cell) {
    for (const std::uint32_t other : links_[cell]) std::erase(links_[other], cell);
    links_[cell].clear();
}

}  // namespace navbake::fly
