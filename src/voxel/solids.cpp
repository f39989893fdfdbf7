#include "voxel/solids.hpp"

#include "geometry/box_tree.hpp"
#include "support/components.hpp"
#include "support/lists.hpp"

namespace navbake::voxel {
namespace {

/// The edges of a welded mesh. Side `3 * face + k` runs from corner k of the face to the next.
struct Edges {
    static constexpr std::uint32_t kNone = UINT32_MAX;

    /// For each side, twice its edge's index, plus one if it runs from the higher vertex to the lower.
    std::vector<std::uint32_t> of_side;
    /// The sides on each edge.
    Lists<std::uint32_t> sides;
    /// How many sides run along each edge and way, indexed like the values of `of_side`.
    std::vector<std::uint32_t> uses;

    explicit Edges(const IndexedMesh& mesh) : of_side(mesh.faces.size() * 3, kNone) {
        const auto from = [&](std::uint32_t side) { return mesh.faces[side / 3][side % 3]; };
        const auto to = [&](std::uint32_t side) { return mesh.faces[side / 3][(side + 1) % 3]; };

        std::vector<std::pair<std::uint32_t, std::uint64_t>> keyed;
        keyed.reserve(of_side.size());
        for (std::uint32_t side = 0; side < of_side.size(); ++side) {
            const std::uint32_t a = from(side), b = to(side);
            if (a != b) keyed.emplace_back(std::min(a, b), std::uint64_t{std::max(a, b)} << 32 | side);
        }
        auto by_vertex = Lists<std::uint64_t>::grouped(mesh.vertices.size(), keyed);
        for (std::size_t vertex = 0; vertex < by_vertex.size(); ++vertex) {
            const auto first = by_vertex.items.begin() + by_vertex.starts[vertex];
            const auto last = by_vertex.items.begin() + by_vertex.starts[vertex + 1];
            std::sort(first, last);
            for (auto key = first; key != last; ++key) {
                const auto side = static_cast<std::uint32_t>(*key);
                of_side[side] = static_cast<std::uint32_t>(sides.size()) * 2 + (from(side) > to(side) ? 1 : 0);
                sides.items.push_back(side);
                if (key + 1 == last || key[1] >> 32 != *key >> 32) sides.close();
            }
        }
        uses.resize(sides.size() * 2);
        for (const std::uint32_t way : of_side) {
            if (way != kNone) ++uses[way];
        }
    }

    [[nodiscard]] bool is_balanced(std::size_t edge) const { return uses[2 * edge] == uses[2 * edge + 1]; }
};

/// Removes faces with an edge that nothing runs back along, until there are none. Returns which faces remain.
std::vector<bool> peel_open_sheets(Edges& edges) {
    std::vector<bool> remains(edges.of_side.size() / 3, true);
    std::vector<std::uint32_t> rim;
    for (std::uint32_t edge = 0; edge < edges.sides.size(); ++edge) {
        if (edges.uses[2 * edge] == 0 || edges.uses[2 * edge + 1] == 0) rim.push_back(edge);
    }
    while (!rim.empty()) {
        const std::uint32_t edge = rim.back();
        rim.pop_back();
        for (const std::uint32_t side : edges.sides[edge]) {
            const std::uint32_t face = side / 3;
            if (!remains[face]) continue;
            remains[face] = false;
            for (const std::uint32_t way : std::span(edges.of_side).subspan(face * 3, 3)) {
                if (way != Edges::kNone && --edges.uses[way] == 0) rim.push_back(way / 2);
            }
        }
    }
    return remains;
}

struct Shell {
    Box bounds;
    Vec3 anchor;
    double volume = 0;
    bool closed = true;
};

/// Adds 1 for each point below an upward face, and takes 1 for each point below a downward face.
class WindingCounter {
public:
    explicit WindingCounter(std::span<const Vec3> points) : windings_(points.size()) {
        // The odd offset keeps rays off the edges of geometry that is snapped to a grid.
        for (const Vec3& point : points) {
            const Vec3 start = point + Vec3{1.4142135e-6, 0, 0.5772156e-6};
            rays_.push_back({start, {start.x, 1e300, start.z}});
        }
        tree_ = BoxTree<double>(rays_);
    }

    void add(const Triangle& t) {
        tree_.for_each(bounds_of(t), [&](std::uint32_t ray) {
            const Vec3 p = rays_[ray].lo;
            const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]);
            const int facing = a > 0 && b > 0 && c > 0 ? 1 : a < 0 && b < 0 && c < 0 ? -1 : 0;
            if (facing != 0 && (a * t[0].y + b * t[1].y + c * t[2].y) / (a + b + c) > p.y) windings_[ray] += facing;
        });
    }

    [[nodiscard]] std::vector<bool> inside() const {
        std::vector<bool> result;
        result.reserve(windings_.size());
        for (const int winding : windings_) result.push_back(winding > 0);
        return result;
    }

private:
    std::vector<Box> rays_;
    BoxTree<double> tree_;
    std::vector<int> windings_;
};

}  // namespace

std::vector<std::uint32_t> find_solids(std::span<const Triangle> triangles) {
    Edges edges(weld(triangles));
    const std::vector<bool> remains = peel_open_sheets(edges);

    Components joined(triangles.size());
    std::vector<std::uint32_t> unbalanced_faces;
    for (std::uint32_t edge = 0; edge < edges.sides.size(); ++edge) {
        std::uint32_t first = Edges::kNone;
        for (const std::uint32_t side : edges.sides[edge]) {
            if (remains[side / 3]) joined.join(first = std::min(first, side / 3), side / 3);
        }
        if (!edges.is_balanced(edge)) unbalanced_faces.push_back(first);
    }

    std::vector<Shell> shells;
    std::vector<std::uint32_t> shell_of(triangles.size());
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        if (!remains[face]) continue;
        const std::uint32_t root = joined.root(face);
        if (root == face) shells.push_back({.anchor = triangles[face][0]});
        shell_of[face] = root == face ? static_cast<std::uint32_t>(shells.size() - 1) : shell_of[root];
        Shell& shell = shells[shell_of[face]];
        shell.bounds.add(bounds_of(triangles[face]));
        shell.volume += dot(triangles[face][0] - shell.anchor, area_normal(triangles[face]));
    }
    for (const std::uint32_t face : unbalanced_faces) shells[shell_of[face]].closed = false;

    std::vector<Box> solid_bounds;
    for (const Shell& shell : shells) {
        if (shell.closed && shell.volume > 0) solid_bounds.push_back(shell.bounds);
    }
    const BoxTree<double> solids(solid_bounds);
    for (Shell& shell : shells) {
        if (!shell.closed || shell.volume > 0) continue;
        shell.closed =
            solids.any_of([&](const Box& box) { return box.contains(shell.bounds); }, [](auto) { return true; });
    }

    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        if (remains[face] && shells[shell_of[face]].closed) faces.push_back(face);
    }
    return faces;
}

std::vector<bool> inside_shell(std::span<const Triangle> shell, std::span<const Vec3> points) {
    WindingCounter counter(points);
    for (const Triangle& triangle : shell) counter.add(triangle);
    return counter.inside();
}

std::vector<bool> inside_solids(std::span<const Triangle> triangles, std::span<const Vec3> points) {
    if (points.empty()) return {};
    WindingCounter counter(points);
    for (const std::uint32_t face : find_solids(triangles)) counter.add(triangles[face]);
    return counter.inside();
}

bool is_closed(std::span<const Triangle> triangles) {
    const Edges edges(weld(triangles));
    for (std::size_t edge = 0; edge < edges.sides.size(); ++edge) {
        if (!edges.is_balanced(edge)) return false;
    }
    return !triangles.empty();
}

}  // namespace navbake::voxel
