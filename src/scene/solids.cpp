#include "scene/solids.hpp"

#include "support/shells.hpp"

namespace navbake::scene {
namespace {

constexpr double kSnapStepsPerMetre = 1e5;
/// A solid that fills less of its convex hull than this is reported as concave.
constexpr double kLeastConvexFill = 0.9;
/// The cosine of 60 degrees. A steeper triangle is taken for no floor.
constexpr double kLeastFloorCosine = 0.5;
/// The top of a door leaf is at most this share of its surface.
constexpr double kMostTopShare = 0.025;
/// A sheet grows by this share of its size on each side, and by at most this many metres.
constexpr double kSheetGrowth = 0.0025, kMostSheetGrowth = 0.005;

/// Snaps the corners to a grid, and keeps one of each triangle that still has three corners.
std::vector<Triangle> repaired(std::vector<Triangle> triangles) {
    for (Triangle& triangle : triangles) {
        for (Vec3& corner : triangle) {
            for (int axis = 0; axis < 3; ++axis)
                corner[axis] = std::round(corner[axis] * kSnapStepsPerMetre) / kSnapStepsPerMetre + 0.0;
        }
    }
    make_canonical(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    return triangles;
}

/// The normals of walls that close round a space cancel out.
bool is_ring(std::span<const Triangle> shell) {
    Vec3 sum;
    double total = 0;
    for (const Triangle& triangle : shell) {
        sum = sum + area_normal(triangle) / 2;
        total += area(triangle);
    }
    return length(sum) <= kMostTopShare * total && find_open_edge(shell);
}

void add_slab(const Triangle& triangle, double growth, std::vector<Triangle>& out) {
    const Vec3 offset = normalized(area_normal(triangle)) * growth;
    const auto front = [&](int corner) { return triangle[corner % 3] + offset; };
    const auto back = [&](int corner) { return triangle[corner % 3] - offset; };
    out.push_back({front(0), front(1), front(2)});
    out.push_back({back(0), back(2), back(1)});
    for (int i = 0; i < 3; ++i) {
        out.push_back({back(i), back(i + 1), front(i + 1)});
        out.push_back({back(i), front(i + 1), front(i)});
    }
}

}  // namespace

std::optional<Vec3> find_open_edge(std::span<const Triangle> triangles) {
    const IndexedMesh mesh = weld(triangles);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> forward, backward;
    for (const auto& face : mesh.faces) {
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t from = face[i], to = face[(i + 1) % 3];
            if (from < to) forward.emplace_back(from, to);
            if (from > to) backward.emplace_back(to, from);
        }
    }
    std::sort(forward.begin(), forward.end());
    std::sort(backward.begin(), backward.end());
    const auto [up, down] = std::mismatch(forward.begin(), forward.end(), backward.begin(), backward.end());
    if (up == forward.end() && down == backward.end()) return std::nullopt;
    const auto [from, to] = up == forward.end() ? *down : down == backward.end() ? *up : std::min(*up, *down);
    return lerp(mesh.vertices[from], mesh.vertices[to], 0.5);
}

std::optional<std::vector<Triangle>> as_solid(std::vector<Triangle> triangles) {
    if (find_open_edge(triangles)) {
        triangles = repaired(std::move(triangles));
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

bool is_upright(std::span<const Triangle> triangles, Axis up) {
    double level = 0, total = 0;
    for (const Triangle& triangle : triangles) {
        const Vec3 normal = to_y_up(area_normal(triangle), up);
        if (std::abs(normal.y) >= kLeastFloorCosine * length(normal)) level += area(triangle);
        total += area(triangle);
    }
    return level < kMostTopShare * total;
}

std::vector<Triangle> thickened(std::span<const Triangle> sheets) {
    std::vector<Triangle> result;
    for (const std::vector<Triangle>& shell : shells_of(sheets)) {
        const std::vector<Triangle> hull = is_ring(shell) ? convex_hull(shell) : std::vector<Triangle>();
        result.insert(result.end(), hull.begin(), hull.end());
        if (!hull.empty()) continue;
        const double growth = std::min(kSheetGrowth * length(bounds_of(shell).size()), kMostSheetGrowth);
        for (const Triangle& triangle : shell) {
            if (area(triangle) > tolerance::kExactArea) add_slab(triangle, growth, result);
        }
    }
    return result;
}

ConvexPieces convex_pieces(std::span<const Triangle> triangles) {
    ConvexPieces result;
    for (std::vector<Triangle>& piece : shells_of(triangles)) {
        if (std::vector<Triangle> hull = convex_hull(piece); !hull.empty()) {
            std::optional<std::vector<Triangle>> solid = as_solid(piece);
            const double filled = solid ? signed_volume(*solid) / signed_volume(hull) : 0;
            if (solid && filled < kLeastConvexFill) result.concavity = bounds_of(hull).centre();
            piece = std::abs(filled - 1) < tolerance::kLooseRatio ? std::move(*solid) : std::move(hull);
        }
        result.triangles.insert(result.triangles.end(), piece.begin(), piece.end());
    }
    return result;
}

}  // namespace navbake::scene
