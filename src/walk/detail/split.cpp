#include "walk/detail/detail_mesh.hpp"

namespace navbake::walk {
namespace {

using Corners = std::vector<std::uint32_t>;

/// A cut between corners is taken if the smaller half has this share of the area. Otherwise an edge is bisected.
constexpr double kLeastBalance = 0.25;

/// Twice the area, or zero if the polygon is not convex or has too many corners.
double convex_area(const PolyMesh& mesh, const Corners& corners) {
    const auto at = [&](std::size_t index) { return mesh.vertices[corners[index % corners.size()]]; };
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (turn(at(i), at(i + 1), at(i + 2)) < 0) return 0;
        area += turn(at(0), at(i), at(i + 1));
    }
    return corners.size() <= kMaxCorners ? area : 0;
}

struct Halves {
    Corners first, second;
    /// The smaller one's share of the area.
    double balance = 0;
};

/// The most even cut that starts at the corner `from`.
Halves halve_from(const PolyMesh& mesh, Corners corners, std::size_t from) {
    std::rotate(corners.begin(), corners.begin() + std::ptrdiff_t(from), corners.end());
    corners.push_back(corners[0]);
    Halves best;
    for (auto to = corners.begin() + 2; to + 2 < corners.end(); ++to) {
        Halves halves{{corners.begin(), to + 1}, {to, corners.end()}};
        const double a = convex_area(mesh, halves.first), b = convex_area(mesh, halves.second);
        if (a > 0 && b > 0) halves.balance = std::min(a, b) / (a + b);
        if (halves.balance > best.balance) best = std::move(halves);
    }
    return best;
}

/// The most even cut from a new vertex, which goes after the corner `after`.
Halves halve_through(const PolyMesh& mesh, Corners corners, std::uint32_t after, std::uint32_t vertex) {
    const auto place = std::find(corners.begin(), corners.end(), after) - corners.begin() + 1;
    corners.insert(corners.begin() + place, vertex);
    return halve_from(mesh, std::move(corners), place);
}

class Splitter {
public:
    Splitter(PolyMesh& mesh, const RegionSet& ground) : mesh_(mesh), ground_(ground), is_split_(mesh.polys.size()) {}

    void split(std::uint32_t index) {
        if (is_split_[index]) return;
        const Corners corners = mesh_.polys[index].corners;
        Halves best;
        for (std::size_t from = 0; from < corners.size(); ++from) {
            Halves halves = halve_from(mesh_, corners, from);
            if (halves.balance > best.balance) best = std::move(halves);
        }
        if (best.balance < kLeastBalance && bisect_longest_edge(index)) return;
        if (best.balance > 0) replace(index, std::move(best));
    }

    std::vector<std::uint32_t> changed;

private:
    /// The middle of an edge is seldom a grid point, so that the polygon beyond has to split there as well.
    bool bisect_longest_edge(std::uint32_t index) {
        const Poly poly = mesh_.polys[index];
        const Polygon outline = mesh_.outline(poly);
        int edge = 0;
        const auto size = [&](int i) { return length_squared(flat(outline.after(i) - outline[i])); };
        for (int i = 1; i < outline.size(); ++i) edge = size(i) > size(edge) ? i : edge;
        const std::uint32_t beyond = poly.neighbours[edge];
        if (beyond != kNone && is_split_[beyond]) {
            changed.push_back(index);  // It is tried again in the next round.
            return true;
        }

        const Vec3 sum = outline[edge] + outline.after(edge);
        Vec3 middle{std::floor(sum.x / 2), 0, std::floor(sum.z / 2)};
        if (turn(outline[edge], outline.after(edge), middle) < 0) middle = flat(sum) - middle;
        middle.y = FloorReader(ground_, poly.layer_region).at(middle).y;
        const auto vertex = std::uint32_t(mesh_.vertices.size());
        mesh_.vertices.push_back(middle);

        Halves near = halve_through(mesh_, poly.corners, poly.corners[edge], vertex), far;
        if (beyond != kNone) far = halve_through(mesh_, mesh_.polys[beyond].corners, poly.corner_after(edge), vertex);
        if (near.balance == 0 || (beyond != kNone && far.balance == 0)) return false;
        replace(index, std::move(near));
        if (beyond != kNone) replace(beyond, std::move(far));
        return true;
    }

    void replace(std::uint32_t index, Halves halves) {
        const std::uint32_t layer = mesh_.polys[index].layer_region;
        const scene::AreaId area = mesh_.polys[index].area;
        changed.insert(changed.end(), {index, std::uint32_t(mesh_.polys.size())});
        is_split_[index] = true;
        mesh_.polys[index] = {.corners = std::move(halves.first), .layer_region = layer, .area = area};
        mesh_.polys.push_back({.corners = std::move(halves.second), .layer_region = layer, .area = area});
    }

    PolyMesh& mesh_;
    const RegionSet& ground_;
    /// The polygons that were split in this round, for which `neighbours` is out of date.
    std::vector<bool> is_split_;
};

}  // namespace

std::vector<std::uint32_t> split_polys(PolyMesh& mesh, const RegionSet& ground, std::span<const std::uint32_t> polys) {
    if (polys.empty()) return {};
    Splitter splitter(mesh, ground);
    for (const std::uint32_t poly : polys) splitter.split(poly);
    mesh.find_neighbours();
    sort_unique(splitter.changed);
    return std::move(splitter.changed);
}

}  // namespace navbake::walk
