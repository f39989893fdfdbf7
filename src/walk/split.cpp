#include "walk/mesh.hpp"

namespace navbake::walk {
namespace {

using Corners = std::vector<std::uint32_t>;

/// Twice the area, or zero if the polygon is not convex or has too many corners.
double convex_area(const Mesh& mesh, const Corners& corners) {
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
Halves halve_from(const Mesh& mesh, Corners corners, std::size_t from) {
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
Halves halve_through(const Mesh& mesh, Corners corners, std::uint32_t after, std::uint32_t vertex) {
    const auto place = std::find(corners.begin(), corners.end(), after) - corners.begin() + 1;
    corners.insert(corners.begin() + place, vertex);
    return halve_from(mesh, std::move(corners), place);
}

class Splitter {
public:
    Splitter(Mesh& mesh, const Ground& ground) : mesh_(mesh), ground_(ground), is_split_(mesh.facets.size()) {}

    void split(std::uint32_t index) {
        if (is_split_[index]) return;
        const Corners corners = mesh_.facets[index].corners;
        Halves best;
        for (std::size_t from = 0; from < corners.size(); ++from) {
            Halves halves = halve_from(mesh_, corners, from);
            if (halves.balance > best.balance) best = std::move(halves);
        }
        if (best.balance < 0.25 && bisect_longest_edge(index)) return;
        if (best.balance > 0) replace(index, std::move(best));
    }

    std::vector<std::uint32_t> changed;

private:
    /// The middle of an edge is seldom a grid point, so that the facet beyond has to split there as well.
    bool bisect_longest_edge(std::uint32_t index) {
        const Facet facet = mesh_.facets[index];
        const Polygon outline = mesh_.outline(facet);
        int edge = 0;
        const auto size = [&](int i) { return length_squared(flat(outline.after(i) - outline[i])); };
        for (int i = 1; i < outline.size(); ++i) edge = size(i) > size(edge) ? i : edge;
        const std::uint32_t beyond = facet.neighbours[edge];
        if (beyond != kNone && is_split_[beyond]) {  // Next time.
            changed.push_back(index);
            return true;
        }

        const Vec3 sum = outline[edge] + outline.after(edge);
        Vec3 middle{std::floor(sum.x / 2), 0, std::floor(sum.z / 2)};
        if (turn(outline[edge], outline.after(edge), middle) < 0) middle = flat(sum) - middle;
        middle.y = FloorReader(ground_, facet.slab).at(middle).y;
        const auto vertex = std::uint32_t(mesh_.vertices.size());
        mesh_.vertices.push_back(middle);

        Halves near = halve_through(mesh_, facet.corners, facet.corners[edge], vertex), far;
        if (beyond != kNone) far = halve_through(mesh_, mesh_.facets[beyond].corners, facet.corner_after(edge), vertex);
        if (near.balance == 0 || (beyond != kNone && far.balance == 0)) return false;
        replace(index, std::move(near));
        if (beyond != kNone) replace(beyond, std::move(far));
        return true;
    }

    void replace(std::uint32_t index, Halves halves) {
        Facet half;
        half.slab = mesh_.facets[index].slab;
        half.area = mesh_.facets[index].area;
        changed.insert(changed.end(), {index, std::uint32_t(mesh_.facets.size())});
        is_split_[index] = true;
        (mesh_.facets[index] = half).corners = std::move(halves.first);
        mesh_.facets.emplace_back(half).corners = std::move(halves.second);
    }

    Mesh& mesh_;
    const Ground& ground_;
    /// What the neighbours of these say about them is out of date.
    std::vector<bool> is_split_;
};

}  // namespace

std::vector<std::uint32_t> split_facets(Mesh& mesh, const Ground& ground, std::span<const std::uint32_t> facets) {
    if (facets.empty()) return {};
    Splitter splitter(mesh, ground);
    for (const std::uint32_t facet : facets) splitter.split(facet);
    mesh.find_neighbours();
    std::vector<std::uint32_t> changed = std::move(splitter.changed);
    std::sort(changed.begin(), changed.end());
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    return changed;
}

}  // namespace navbake::walk
