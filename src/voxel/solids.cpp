#include "voxel/solids.hpp"

#include <utility>

#include "geometry/box_tree.hpp"
#include "geometry/components.hpp"
#include "geometry/hash.hpp"

namespace navbake::voxel {
namespace {

/// Which triangles share edges. Side `3 * face + k` runs from corner k of the face to the next. The first side on an
/// edge gives the edge its number.
struct Edges {
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Side {
        /// Twice its edge's number, plus one if it runs backwards. A side without length has none.
        std::uint32_t way = kNone;
        /// Another side on the same edge. From the first, these lead through all.
        std::uint32_t next = kNone;
    };
    std::vector<Side> sides;
    /// How many sides run along each way.
    std::vector<std::uint32_t> uses;

    explicit Edges(std::span<const Triangle> triangles) : sides(3 * triangles.size()), uses(2 * sides.size()) {
        std::vector<std::uint64_t> keys(sides.size());
        for (std::uint32_t side = 0; side < sides.size();) {
            const Triangle& t = triangles[side / 3];
            const std::array corners{hash_of(t[0]), hash_of(t[1]), hash_of(t[2])};
            for (int k = 0; k < 3; ++k, ++side) {
                const std::uint64_t from = corners[k], to = corners[(k + 1) % 3];
                keys[side] = from + to;
                if (from != to) sides[side].way = from > to ? 1 : 0;
            }
        }

        // A slot has the top of its key beside the edge, so that passing over it needs no look at `keys`.
        constexpr std::uint64_t kEmpty = UINT64_MAX;
        std::vector<std::uint64_t> slots(std::bit_ceil(sides.size() * 9 / 8 + 1), kEmpty);
        const std::size_t wrap = slots.size() - 1;
        for (std::uint32_t side = 0; side < sides.size(); ++side) {
#ifdef __GNUC__
            constexpr std::uint32_t kLookAhead = 16;
            if (side + kLookAhead < sides.size()) __builtin_prefetch(&slots[keys[side + kLookAhead] & wrap]);
#endif
            if (sides[side].way == kNone) continue;
            const std::uint64_t key = keys[side];
            std::size_t slot = key & wrap;
            while (slots[slot] != kEmpty && ((slots[slot] ^ key) >> 32 != 0 || keys[std::uint32_t(slots[slot])] != key))
                slot = (slot + 1) & wrap;
            const auto edge = std::uint32_t(slots[slot] = std::min(slots[slot], key >> 32 << 32 | side));
            if (edge != side) sides[side].next = std::exchange(sides[edge].next, side);
            ++uses[sides[side].way += 2 * edge];
        }
    }

    [[nodiscard]] bool is_balanced(std::size_t edge) const { return uses[2 * edge] == uses[2 * edge + 1]; }
};

/// Removes faces with an edge that nothing runs back along, until there are none. Returns which faces remain.
std::vector<std::uint8_t> peel_open_sheets(Edges& edges) {
    std::vector<std::uint8_t> remains(edges.sides.size() / 3, 1);
    std::vector<std::uint32_t> rim;
    const auto peel = [&](std::uint32_t face) {
        if (std::exchange(remains[face], 0) == 0) return;
        for (const Edges::Side& side : std::span(edges.sides).subspan(face * 3, 3)) {
            if (side.way != Edges::kNone && --edges.uses[side.way] == 0 && edges.uses[side.way ^ 1] != 0)
                rim.push_back(side.way / 2);
        }
    };
    for (std::uint32_t first = 0; first < edges.sides.size(); ++first) {
        const std::uint32_t way = edges.sides[first].way;
        if (way != Edges::kNone && edges.uses[way ^ 1] == 0) peel(first / 3);
        while (!rim.empty()) {
            std::uint32_t side = rim.back();
            for (rim.pop_back(); side != Edges::kNone; side = edges.sides[side].next) peel(side / 3);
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
            rays_.push_back({start, {start.x, kHuge, start.z}});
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
    Edges edges(triangles);
    const std::vector<std::uint8_t> remains = peel_open_sheets(edges);

    Components joined(triangles.size());
    std::vector<std::uint32_t> unbalanced_faces;
    for (std::uint32_t edge = 0; edge < edges.sides.size(); ++edge) {
        if (edges.uses[2 * edge] == 0) continue;
        std::uint32_t first = Edges::kNone;
        for (std::uint32_t side = edge; side != Edges::kNone; side = edges.sides[side].next) {
            if (remains[side / 3] == 0) continue;
            if (first == Edges::kNone) first = side / 3;
            joined.join(first, side / 3);
        }
        if (!edges.is_balanced(edge)) unbalanced_faces.push_back(first);
    }

    std::vector<Shell> shells;
    std::vector<std::uint32_t> shell_of(triangles.size());
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        if (remains[face] == 0) continue;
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
        if (remains[face] != 0 && shells[shell_of[face]].closed) faces.push_back(face);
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
    const Edges edges(triangles);
    for (std::size_t edge = 0; edge < edges.sides.size(); ++edge) {
        if (!edges.is_balanced(edge)) return false;
    }
    return !triangles.empty();
}

}  // namespace navbake::voxel
