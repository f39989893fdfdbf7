#include "merge/ground/outline.hpp"

#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"

namespace navbake::merge {

Polygon outline_of(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index) {
    Polygon outline;
    for (const std::uint32_t corner : piece.corners[index])
        outline.push(frame.to_layer(to_vec(piece.vertices[corner])));
    return outline;
}

std::vector<Triangle> surface_of(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index) {
    const Polygon outline = outline_of(piece, frame, index);
    std::vector<Vec3> points(outline.begin(), outline.end());
    const auto corner = [&](int i) { return to_vec(piece.vertices[piece.corners[index][i % outline.size()]]); };
    for (const Int3& point : piece.detail_points[index])
        points.push_back(frame.to_layer(format::detail_on_lattice(point, corner)));

    std::vector<Triangle> triangles;
    for (const auto& [a, b, c] : piece.detail_triangles[index]) triangles.push_back({points[a], points[b], points[c]});
    if (!triangles.empty()) return triangles;
    for (int i = 1; i + 1 < outline.size(); ++i) triangles.push_back({outline[0], outline[i], outline[i + 1]});
    return triangles;
}

Vec3 point_on_floor(const blob::Piece& piece, const blob::Frame& frame, std::uint32_t index) {
    return closest_from_above(surface_of(piece, frame, index), outline_of(piece, frame, index).centre());
}

}  // namespace navbake::merge
