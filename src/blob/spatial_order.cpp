#include "blob/spatial_order.hpp"

#include "geometry/components.hpp"
#include "support/parallel.hpp"

namespace navbake::blob {
namespace {

struct Item {
    /// Twice the centre, which is whole.
    Int3 centre;
    std::uint32_t region;

    friend auto operator<=>(const Item&, const Item&) = default;
};

/// Halves along the longest axis, always at a multiple of a whole subtree's size. Ties are broken fully, so that the
/// order does not depend on how the standard library selects.
void arrange(std::span<Item> items, std::size_t leaf_size) {
    if (items.size() <= leaf_size) return std::sort(items.begin(), items.end());
    std::size_t half = leaf_size;
    while (half * 2 < items.size()) half *= 2;

    IntBox centres;
    for (const Item& item : items) centres.add(item.centre);
    const int axis = largest_axis(centres.size());
    std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const Item& a, const Item& b) {
        return a.centre[axis] != b.centre[axis] ? a.centre[axis] < b.centre[axis] : a < b;
    });
    const std::array halves{items.first(half), items.subspan(half)};
    if (items.size() > 4096) return parallel_for(2, [&](std::size_t i) { arrange(halves[i], leaf_size); });
    for (const auto part : halves) arrange(part, leaf_size);
}

template <class T>
std::vector<T> picked(const std::vector<T>& values, std::span<const std::uint32_t> order) {
    std::vector<T> result;
    if (values.empty()) return result;
    result.reserve(order.size());
    for (const std::uint32_t old : order) result.push_back(values[old]);
    return result;
}

template <class T>
Lists<T> picked(const Lists<T>& lists, std::span<const std::uint32_t> order) {
    Lists<T> result;
    if (lists.size() == 0) return result;
    result.items.reserve(lists.items.size());
    for (const std::uint32_t old : order) result.add(lists[old]);
    return result;
}

}  // namespace

std::vector<IntBox> region_bounds(const Piece& piece, LayerKind kind) {
    if (kind == LayerKind::fly) return piece.boxes;
    std::vector<IntBox> bounds(piece.size());
    for (std::uint32_t i = 0; i < piece.size(); ++i) {
        if (kind == LayerKind::graph) bounds[i].add(piece.vertices[i]);
        for (const std::uint32_t corner : piece.corners[i]) bounds[i].add(piece.vertices[corner]);
        for (const Int3& point : piece.detail_points[i]) bounds[i].add(Int3{bounds[i].lo.x, point.y, bounds[i].lo.z});
    }
    return bounds;
}

std::vector<std::uint32_t> spatial_order(std::span<const IntBox> bounds, std::uint32_t leaf_size) {
    std::vector<Item> items;
    items.reserve(bounds.size());
    for (std::uint32_t i = 0; i < bounds.size(); ++i) items.push_back({bounds[i].lo + bounds[i].hi, i});
    arrange(items, leaf_size);

    std::vector<std::uint32_t> order;
    order.reserve(items.size());
    for (const Item& item : items) order.push_back(item.region);
    return order;
}

std::vector<std::uint32_t> row_order(const Piece& piece, double band_width) {
    std::vector<std::uint32_t> order(piece.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) {
        const Int3 p = piece.vertices[i];
        return std::array{floor_to_int(p.x / band_width), p.z, p.x, p.y};
    });

    const std::vector<std::uint32_t> rank = inverted(order);
    Components islands(piece.size());
    for (std::uint32_t i = 0; i < piece.size(); ++i) {
        for (const RegionId link : piece.links[i]) islands.join(rank[i], rank[link]);
    }
    const Components::Labels labels = islands.labels();
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return labels.of[rank[i]]; });
    return order;
}

Piece reordered(const Piece& piece, LayerKind kind, std::span<const std::uint32_t> order) {
    Piece result{.boxes = picked(piece.boxes, order),
                 .cuts = picked(piece.cuts, order),
                 .vertices = kind == LayerKind::graph ? picked(piece.vertices, order) : std::vector<Int3>{},
                 .corners = picked(piece.corners, order),
                 .detail_points = picked(piece.detail_points, order),
                 .detail_triangles = picked(piece.detail_triangles, order),
                 .normals = picked(piece.normals, order),
                 .areas = picked(piece.areas, order),
                 .links = picked(piece.links, order)};
    const std::vector<std::uint32_t> new_index = inverted(order);
    for (RegionId& link : result.links.items) {
        if (link != kNoRegion) link = new_index[link];
    }

    // Vertices follow in order of first use, which also drops the unused ones.
    std::vector<std::uint32_t> new_vertex(piece.vertices.size(), UINT32_MAX);
    for (std::uint32_t& corner : result.corners.items) {
        if (new_vertex[corner] == UINT32_MAX) {
            new_vertex[corner] = static_cast<std::uint32_t>(result.vertices.size());
            result.vertices.push_back(piece.vertices[corner]);
        }
        corner = new_vertex[corner];
    }
    return result;
}

std::vector<IntBox> build_index(std::span<const IntBox> bounds, std::uint32_t leaf_size) {
    std::vector<IntBox> index, level(bounds.begin(), bounds.end());
    for (std::uint32_t group = leaf_size; index.empty() || level.size() > 1; group = kIndexFanOut) {
        std::vector<IntBox> above((level.size() + group - 1) / group);
        for (std::size_t i = 0; i < level.size(); ++i) above[i / group].add(level[i]);
        index.insert(index.end(), above.begin(), above.end());
        level = std::move(above);
    }
    return index;
}

std::vector<std::uint32_t> inverted(std::span<const std::uint32_t> order) {
    std::vector<std::uint32_t> result(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) result[order[i]] = i;
    return result;
}

}  // namespace navbake::blob
