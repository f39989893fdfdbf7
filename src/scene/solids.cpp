#include "scene/solids.hpp"

#include "geometry/components.hpp"

namespace navbake::scene {
namespace {

/// Snaps to a hundredth of a millimetre, and keeps one of each triangle that still has three corners.
std::vector<Triangle> mended(std::vector<Triangle> triangles) {
    for (Triangle& triangle : triangles) {
        for (Vec3& corner : triangle) {
            for (int axis = 0; axis < 3; ++axis) corner[axis] = std::round(corner[axis] * 1e5) / 1e5 + 0.0;
        }
        std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
    }
    std::erase_if(triangles, [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
    std::sort(triangles.begin(), triangles.end());
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    return triangles;
}

std::vector<std::vector<Triangle>> connected_pieces(std::span<const Triangle> triangles) {
    const IndexedMesh mesh = weld(triangles);
    Components components(mesh.vertices.size());
    for (const auto& [a, b, c] : mesh.faces) {
        components.join(a, b);
        components.join(a, c);
    }
    const Components::Labels labels = components.labels();
    std::vector<std::vector<Triangle>> pieces(labels.count);
    for (std::size_t i = 0; i < triangles.size(); ++i) pieces[labels.of[mesh.faces[i][0]]].push_back(triangles[i]);
    return pieces;
}

}  // namespace

std::optional<Vec3> find_open_edge(std::span<const Triangle> triangles) {
    const IndexedMesh mesh = weld(triangles);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> rising, falling;
    for (const auto& face : mesh.faces) {
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t from = face[i], to = face[(i + 1) % 3];
            if (from < to) rising.emplace_back(from, to);
            if (from > to) falling.emplace_back(to, from);
        }
    }
    std::sort(rising.begin(), rising.end());
    std::sort(falling.begin(), falling.end());
    const auto [up, down] = std::mismatch(rising.begin(), rising.end(), falling.begin(), falling.end());
    if (up == rising.end() && down == falling.end()) return std::nullopt;
    const auto [from, to] = up == rising.end() ? *down : down == falling.end() ? *up : std::min(*up, *down);
    return lerp(mesh.vertices[from], mesh.vertices[to], 0.5);
}

std::optional<std::vector<Triangle>> as_solid(std::vector<Triangle> triangles) {
    if (find_open_edge(triangles)) {
        triangles = mended(std::move(triangles));
        if (find_open_edge(triangles)) return std::nullopt;
    }
    if (triangles.empty()) return std::nullopt;
    // A double-sided sheet has no open edge either.
    const double volume = signed_volume(triangles), size = length(bounds_of(triangles).size());
    if (std::abs(volume) <= tolerance::kExactRatio * size * size * size) return std::nullopt;
    if (volume < 0) {
        for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
    }
    return triangles;
}

ConvexPieces convex_pieces(std::span<const Triangle> triangles) {
    ConvexPieces result;
    for (std::vector<Triangle>& piece : connected_pieces(triangles)) {
        if (std::vector<Triangle> hull = convex_hull(piece); !hull.empty()) {
            std::optional<std::vector<Triangle>> solid = as_solid(piece);
            const double filled = solid ? signed_volume(*solid) / signed_volume(hull) : 0;
            if (solid && filled < 0.9) result.dent = bounds_of(hull).centre();
            piece = std::abs(filled - 1) < tolerance::kLooseRatio ? std::move(*solid) : std::move(hull);
        }
        result.triangles.insert(result.triangles.end(), piece.begin(), piece.end());
    }
    return result;
}

}  // namespace navbake::scene
