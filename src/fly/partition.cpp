
#include "fly/boxes.hpp"
#include "fly/stages.hpp"
#include "geometry/components.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// Below this many boxes, handing work to another thread costs more than it saves.
constexpr std::size_t kParallelBoxes = 256;
/// A part with less than one in this many of the boxes that were split is small.
constexpr std::size_t kSmallShare = 64;
constexpr IntBox kEverywhere{Int3{}, Int3::all(voxel::kMaxSide)};

/// Boxes, and each pair of them that shares a face.
struct BoxGraph {
    std::vector<IntBox> boxes;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> contacts;
};

BoxGraph graph_of(FreeSpace space) {
    BoxGraph group{std::move(space.boxes)};
    group.contacts.reserve(space.links.items.size() / 2);
    for (std::uint32_t i = 0; i < group.boxes.size(); ++i) {
        for (const std::uint32_t other : space.links[i]) {
            if (i < other) group.contacts.emplace_back(i, other);
        }
    }
    return group;
}

/// The connected parts of what `group` has within `half`, a half-space. Two boxes in contact that both reach into a
/// half-space are in contact there too, since their ranges on its axis overlap or meet inside it.
std::vector<BoxGraph> parts_within(const BoxGraph& group, const IntBox& half) {
    constexpr std::uint32_t kOutside = UINT32_MAX;
    std::vector<std::uint32_t> index(group.boxes.size());
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < index.size(); ++i) {
        index[i] = intersection(group.boxes[i], half).has_volume() ? count++ : kOutside;
    }
    Components connected(count);
    for (const auto& [a, b] : group.contacts) {
        if (index[a] != kOutside && index[b] != kOutside) connected.join(index[a], index[b]);
    }
    const Components::Labels labels = connected.labels();

    std::vector<std::uint32_t> sizes(labels.count), place(count);
    for (std::uint32_t i = 0; i < count; ++i) place[i] = sizes[labels.of[i]]++;
    std::vector<BoxGraph> parts(labels.count);
    for (std::uint32_t i = 0; i < labels.count; ++i) {
        parts[i].boxes.reserve(sizes[i]);
        parts[i].contacts.reserve(group.contacts.size() * sizes[i] / group.boxes.size() * 9 / 8);
    }
    for (std::size_t i = 0; i < index.size(); ++i) {
        if (index[i] != kOutside) parts[labels.of[index[i]]].boxes.push_back(intersection(group.boxes[i], half));
    }
    for (const auto& [a, b] : group.contacts) {
        if (index[a] == kOutside || index[b] == kOutside) continue;
        parts[labels.of[index[a]]].contacts.emplace_back(place[index[a]], place[index[b]]);
    }
    return parts;
}

void for_each_index(std::size_t count, bool parallel, const std::function<void(std::size_t)>& task) {
    if (parallel) return parallel_for(count, task);
    for (std::size_t i = 0; i < count; ++i) task(i);
}

std::vector<CandidateCell> joined(std::vector<std::vector<CandidateCell>> lists) {
    std::vector<CandidateCell> all;
    for (std::vector<CandidateCell>& list : lists) std::move(list.begin(), list.end(), std::back_inserter(all));
    return all;
}

std::vector<std::uint32_t> triangles_near(const BoxGraph& group, const Clearance& clearance) {
    std::vector<std::uint32_t> found;
    const Box reach = to_box(bounds_of_boxes(group.boxes)).grown(clearance.radius + kFringeWidth);
    clearance.geometry.for_each(reach, [&](std::uint32_t triangle) { found.push_back(triangle); });
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<CandidateCell> divide(BoxGraph group, std::span<const std::uint32_t> candidates, const Clearance& clearance,
                                  std::span<const IntBox> pins) {
    const std::span<const Triangle> triangles = clearance.geometry.triangles();
    const double radius = clearance.radius;
    const VoxelGroup voxels{group.boxes, bounds_of_boxes(group.boxes), pins};
    ClippedTriangles geometry = clip_triangles(voxels.bounds, triangles, candidates, radius);
    Fringe fringe(triangles, geometry.nearby, radius);

    // One free box is safe as it is, which is what ends the recursion at the latest.
    auto cuts = group.boxes.size() == 1 ? std::vector<Cut>{} : fit_cuts(voxels, geometry, fringe, radius);
    if (cuts) {
        std::vector<CandidateCell> one{
            {.box = voxels.bounds, .cuts = std::move(*cuts), .expendable = fringe.holds(group.boxes)}};
        one[0].voxels = std::move(group.boxes);
        return one;
    }

    const SplitPlane split = choose_split(voxels, geometry, radius);
    // The polygons of all levels together would be several times the size of the mesh.
    geometry = {.nearby = std::move(geometry.nearby)};
    std::array halves{kEverywhere, kEverywhere};
    halves[0].hi[split.axis] = halves[1].lo[split.axis] = split.at;
    const std::size_t box_count = group.boxes.size();
    const bool parallel = box_count >= kParallelBoxes;
    std::array<std::vector<BoxGraph>, 2> sides;
    for_each_index(2, parallel, [&](std::size_t i) { sides[i] = parts_within(group, halves[i]); });
    group = {};
    std::vector<BoxGraph>& parts = sides[0];
    std::move(sides[1].begin(), sides[1].end(), std::back_inserter(parts));
    std::vector<std::vector<CandidateCell>> results(parts.size());
    for_each_index(parts.size(), parallel, [&](std::size_t i) {
        // A split through a large group leaves many small parts, and none of them should test all of its triangles.
        const bool is_small = parts[i].boxes.size() * kSmallShare < box_count;
        const std::vector<std::uint32_t> own =
            is_small ? triangles_near(parts[i], clearance) : std::vector<std::uint32_t>{};
        results[i] = divide(std::move(parts[i]), is_small ? own : geometry.nearby, clearance, pins);
    });
    return joined(std::move(results));
}

}  // namespace

std::vector<CandidateCell> partition(FreeSpace space, const Clearance& clearance, std::span<const IntBox> pins) {
    std::vector<BoxGraph> components = parts_within(graph_of(std::move(space)), kEverywhere);
    return joined(parallel_map(components.size(), [&](std::size_t i) {
        const std::vector<std::uint32_t> candidates = triangles_near(components[i], clearance);
        std::vector<CandidateCell> cells = divide(std::move(components[i]), candidates, clearance, pins);
        for (CandidateCell& cell : cells) cell.component = static_cast<std::uint32_t>(i);
        return cells;
    }));
}

}  // namespace navbake::fly
