// Holes are joined to the outline from right to left, so that each can see a corner of what is joined already
// (Eberly, "Triangulation by Ear Clipping", 2002).

#include <algorithm>
#include <numeric>

#include "scene/limits.hpp"
#include "scene/triangulate.hpp"

namespace navbake::scene {
namespace {

Vec3 normal_of(std::span<const Vec3> vertices, const Ring& ring) {
    Vec3 normal;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
        normal += area_normal({vertices[ring[0]], vertices[ring[i]], vertices[ring[i + 1]]});
    }
    return normal;
}

/// A face as seen from the side that its normal points to.
class FaceView {
public:
    FaceView(std::span<const Vec3> vertices, Vec3 origin, Vec3 normal)
        : vertices_(vertices), origin_(origin), axis_(largest_axis(abs(normal))), is_mirrored_(normal[axis_] < 0) {}

    [[nodiscard]] Vec3 at(std::uint32_t vertex) const {
        Vec3 point = flat(to_y_up(vertices_[vertex] - origin_, static_cast<Axis>(axis_)));
        if (is_mirrored_) point.x = -point.x;
        return point;
    }

    /// Whether a line from a corner of the ring to `target` starts inside the face.
    [[nodiscard]] bool opens_towards(const Ring& ring, std::size_t corner, Vec3 target) const {
        const Vec3 a = at(ring[(corner + ring.size() - 1) % ring.size()]), b = at(ring[corner]);
        const Vec3 c = at(ring[(corner + 1) % ring.size()]);
        const bool inside_first = turn(a, b, target) > 0, inside_second = turn(b, c, target) > 0;
        return turn(a, b, c) > 0 ? inside_first && inside_second : inside_first || inside_second;
    }

    /// Whether the ring meets the line from `p` to `q` anywhere but at its ends.
    [[nodiscard]] bool blocks(const Ring& ring, Vec3 p, Vec3 q) const {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec3 a = at(ring[i]), b = at(ring[(i + 1) % ring.size()]);
            if (turn(p, q, a) == 0 && dot(a - p, a - q) < 0) return true;
            if (turn(p, q, a) * turn(p, q, b) < 0 && turn(a, b, p) * turn(a, b, q) < 0) return true;
        }
        return false;
    }

private:
    std::span<const Vec3> vertices_;
    Vec3 origin_;
    int axis_;
    bool is_mirrored_;
};

/// The nearest corner of the outline, on the right of `start`, that can be seen from there.
std::size_t bridge_end(const FaceView& view, const Ring& outline, Vec3 start) {
    std::vector<std::pair<double, std::size_t>> candidates;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec3 end = view.at(outline[corner]);
        if (end == start || (end.x >= start.x && view.opens_towards(outline, corner, start))) {
            candidates.emplace_back(length_squared(end - start), corner);
        }
    }
    std::ranges::sort(candidates);
    for (const auto& [distance, corner] : candidates) {
        if (!view.blocks(outline, start, view.at(outline[corner]))) return corner;
    }
    refuse("a hole lies outside its polygon", "triangulate on export");
}

}  // namespace

Ring bridge_holes(std::span<const Vec3> vertices, Ring outline, std::vector<Ring> holes) {
    std::erase_if(holes, [](const Ring& hole) { return hole.size() < 3; });
    if (outline.size() < 3) return outline;
    kFaceCorners.check(std::accumulate(holes.begin(), holes.end(), outline.size(),
                                       [](std::size_t sum, const Ring& hole) { return sum + hole.size() + 2; }));
    const Vec3 normal = normal_of(vertices, outline);
    const FaceView view(vertices, vertices[outline[0]], normal);
    const auto rightness = [&](std::uint32_t vertex) { return std::pair{view.at(vertex).x, view.at(vertex).z}; };
    for (Ring& hole : holes) {
        const double agreement = dot(normal_of(vertices, hole), normal);
        // An import fails on such coordinates later, and they cannot be sorted.
        if (!std::isfinite(agreement)) return outline;
        if (agreement > 0) std::ranges::reverse(hole);
        std::rotate(hole.begin(), std::ranges::max_element(hole, {}, rightness), hole.end());
    }
    std::ranges::stable_sort(holes, std::greater(), [&](const Ring& hole) { return rightness(hole[0]); });

    for (Ring& hole : holes) {
        const std::size_t end = bridge_end(view, outline, view.at(hole[0]));
        hole.push_back(hole[0]);
        hole.push_back(outline[end]);
        outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(end) + 1, hole.begin(), hole.end());
    }
    return outline;
}

}  // namespace navbake::scene
