// Boxes share a face only where one ends on the plane on which the other starts, so each plane of the lattice is a
// small problem of its own: which rectangles overlap.

#include "fly/boxes.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// A side of a box, in the two axes of its plane.
struct Side {
    std::int32_t left = 0, right = 0, bottom = 0, top = 0;
    std::uint32_t box = 0;
};

std::vector<Side> sides_from_left(std::span<const IntBox> boxes, std::span<const std::uint32_t> chosen, int axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    std::vector<Side> sides;
    sides.reserve(chosen.size());
    for (const std::uint32_t i : chosen)
        sides.push_back({boxes[i].lo[u], boxes[i].hi[u], boxes[i].lo[v], boxes[i].hi[v], i});
    std::ranges::sort(sides, {}, [](const Side& side) { return std::pair(side.left, side.box); });
    return sides;
}

/// Takes the leftmost side of either list, and meets it with those of the other list that start before it ends.
Pairs overlaps(std::span<const Side> ours, std::span<const Side> theirs) {
    Pairs pairs;
    while (!ours.empty() && !theirs.empty()) {
        if (theirs.front().left < ours.front().left) std::swap(ours, theirs);
        const Side& side = ours.front();
        for (const Side& other : theirs) {
            if (other.left >= side.right) break;
            if (std::max(side.bottom, other.bottom) < std::min(side.top, other.top))
                pairs.emplace_back(side.box, other.box);
        }
        ours = ours.subspan(1);
    }
    return pairs;
}

/// For each plane across `axis`, the boxes that meet in it.
std::vector<Pairs> contacts_across(int axis, std::span<const IntBox> boxes, const IntBox& bounds) {
    const auto by_plane = [&](Int3 IntBox::*end) {
        Pairs placed(boxes.size());
        for (std::uint32_t i = 0; i < boxes.size(); ++i) placed[i] = {(boxes[i].*end)[axis] - bounds.lo[axis], i};
        return Lists<std::uint32_t>::grouped(bounds.size()[axis] + 1, placed);
    };
    const Lists<std::uint32_t> starting = by_plane(&IntBox::lo), ending = by_plane(&IntBox::hi);
    return parallel_map(starting.size(), [&](std::size_t plane) {
        if (starting[plane].empty() || ending[plane].empty()) return Pairs{};
        return overlaps(sides_from_left(boxes, starting[plane], axis), sides_from_left(boxes, ending[plane], axis));
    });
}

}  // namespace

Lists<std::uint32_t> link_boxes(std::span<const IntBox> boxes) {
    if (boxes.empty()) return {};
    const IntBox bounds = bounds_of_boxes(boxes);
    const auto contacts = parallel_map(3, [&](std::size_t axis) { return contacts_across(int(axis), boxes, bounds); });
    const auto for_each_link = [&](const auto& visit) {
        for (const std::vector<Pairs>& planes : contacts) {
            for (const Pairs& pairs : planes) {
                for (const auto& [a, b] : pairs) {
                    visit(a, b);
                    visit(b, a);
                }
            }
        }
    };

    // Each start is first the end of its list, and moves back as the list fills.
    Lists<std::uint32_t> links{std::vector<std::uint32_t>(boxes.size() + 1)};
    for_each_link([&](std::uint32_t from, std::uint32_t) { ++links.starts[from]; });
    std::partial_sum(links.starts.begin(), links.starts.end(), links.starts.begin());
    links.items.resize(links.starts.back());
    for_each_link([&](std::uint32_t from, std::uint32_t to) { links.items[--links.starts[from]] = to; });
    parallel_for(boxes.size(), [&](std::size_t i) {
        std::sort(links.items.begin() + links.starts[i], links.items.begin() + links.starts[i + 1]);
    });
    return links;
}

}  // namespace navbake::fly
