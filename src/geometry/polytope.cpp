#include "geometry/polytope.hpp"

#include <array>

namespace navbake {

Polytope::Polytope(const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (int i = 0; i < 4; ++i) {
            const int high_u = i % 2, high_v = i / 2, corner = high_u << u | high_v << v;
            storage_.edges[size_++] = {box.corner(corner), box.corner(corner | 1 << axis), std::uint8_t(2 * u + high_u),
                                       std::uint8_t(2 * v + high_v)};
        }
    }
}

bool Polytope::clip(const Plane& plane, int face) {
    // The plane crosses two edges of each face that it meets, and the new edge runs between the two points.
    struct Crossing {
        std::uint8_t from, to, face;
    };
    std::array<Crossing, kCapacity> crossings;
    std::array<std::uint8_t, kMostFaces> first_edge;
    std::uint64_t is_half_crossed = 0;
    int kept = 0, crossing_count = 0;
    for (int i = 0; i < size_; ++i) {
        const double over_a = plane.excess(storage_.edges[i].a), over_b = plane.excess(storage_.edges[i].b);
        if (over_a > 0 && over_b > 0) continue;
        if (kept != i) storage_.edges[kept] = storage_.edges[i];
        if (Edge& edge = storage_.edges[kept]; over_a > 0 || over_b > 0) {
            const Vec3 point = lerp(edge.a, edge.b, over_a / (over_a - over_b));
            if (over_a > 0) edge.a = edge.b;
            edge.b = point;
            for (const std::uint8_t side : {edge.left, edge.right}) {
                if ((is_half_crossed >> side & 1) != 0)
                    crossings[crossing_count++] = {first_edge[side], std::uint8_t(kept), side};
                first_edge[side] = std::uint8_t(kept);
                is_half_crossed ^= std::uint64_t{1} << side;
            }
        }
        ++kept;
    }
    size_ = kept;
    for (int i = 0; i < crossing_count && size_ < kCapacity; ++i) {
        const auto [from, to, side] = crossings[i];
        storage_.edges[size_++] = {storage_.edges[from].b, storage_.edges[to].b, side, std::uint8_t(face)};
    }
    return !empty();
}

bool Polytope::clip(const Box& box, const Transform& map, int first_face) {
    // Clipping only shrinks these bounds, so a side that they are within needs no pass over the edges.
    const Box reach = map(bounds());
    for (int axis = 0; axis < 3 && !empty(); ++axis) {
        const Vec3 normal{map.x[axis], map.y[axis], map.z[axis]};
        if (reach.lo[axis] < box.lo[axis]) clip({-normal, map.origin[axis] - box.lo[axis]}, first_face + 2 * axis);
        if (reach.hi[axis] > box.hi[axis]) clip({normal, box.hi[axis] - map.origin[axis]}, first_face + 2 * axis + 1);
    }
    return !empty();
}

std::uint64_t Polytope::faces() const {
    std::uint64_t bits = 0;
    for (const Edge& edge : *this) bits |= std::uint64_t{1} << edge.left | std::uint64_t{1} << edge.right;
    return bits;
}

Box Polytope::bounds() const {
    Box box;
    for (const Edge& edge : *this) box.add(Box{min(edge.a, edge.b), max(edge.a, edge.b)});
    return box;
}

Vec3 Polytope::centre() const {
    Vec3 sum;
    for (const Edge& edge : *this) sum += edge.a + edge.b;
    return sum / std::max(2 * size_, 1);
}

}  // namespace navbake
