#include "world/records.hpp"

#include "runtime/overlay/submesh.hpp"

namespace navbake::world {
namespace {

template <class T>
auto all_stored(const std::vector<T>& values) {
    std::vector<decltype(runtime::stored(T{}))> result;
    result.reserve(values.size());
    for (const T& value : values) result.push_back(runtime::stored(value));
    return result;
}

IntBox bounds_of(const blob::Piece& piece, std::uint32_t region) {
    if (!piece.boxes.empty()) return piece.boxes[region];
    if (piece.corners.size() == 0) return {piece.vertices[region], piece.vertices[region]};

    IntBox bounds;
    for (const std::uint32_t corner : piece.corners[region]) bounds.add(piece.vertices[corner]);
    for (const Int3& point : piece.detail_points[region]) bounds.add(Int3{bounds.lo.x, point.y, bounds.lo.z});
    return bounds;
}

}  // namespace

format::Piece Records::keep(const blob::Piece& piece) {
    std::vector<IntBox> bounds;
    std::vector<std::uint32_t> link_counts, links;
    for (std::uint32_t region = 0; region < piece.size(); ++region) {
        bounds.push_back(bounds_of(piece, region));
        link_counts.push_back(std::uint32_t(piece.links[region].size()));
        for (const RegionId next : piece.links[region])
            links.push_back(next == kNoRegion ? 0 : format::zigzag(std::int32_t(next - region)));
    }

    // Lists may end before the last regions, which then have none.
    const auto starts_of = [&](const auto& lists) {
        std::vector<std::uint32_t> starts = lists.starts;
        starts.resize(lists.items.empty() ? 0 : piece.size() + 1, starts.back());
        return keep_numbers(starts);
    };
    format::Piece view{.regions = piece.size(),
                       .boxes = keep(all_stored(piece.boxes)),
                       .cut_starts = starts_of(piece.cuts),
                       .cuts = keep(piece.cuts.items),
                       .vertices = keep(all_stored(piece.vertices)),
                       .corner_starts = starts_of(piece.corners),
                       .corners = keep_numbers(piece.corners.items),
                       .detail_point_starts = starts_of(piece.detail_points),
                       .detail_triangle_starts = starts_of(piece.detail_triangles),
                       .detail_points = keep(all_stored(piece.detail_points.items)),
                       .detail_triangles = keep(piece.detail_triangles.items),
                       .normals = keep_numbers(piece.normals),
                       .areas = keep_numbers(piece.areas),
                       .link_offsets = starts_of(piece.links),
                       .link_counts = keep_numbers(link_counts),
                       .links = keep_numbers(links)};
    keep_index(std::move(bounds), view);
    return view;
}

void Records::keep_index(std::vector<IntBox> bounds, format::Piece& piece) {
    piece.index = keep(runtime::index_over(std::move(bounds)));
    piece.index_leaf = kIndexFanOut;
}

}  // namespace navbake::world
