#pragma once

#include <cstdint>

#include "geometry/polygon.hpp"
#include "geometry/transform.hpp"

namespace navbake {

/// A convex solid as its edges, on the stack. It starts as a box and is clipped by planes. It may be flat.
class NAVBAKE_API Polytope {
public:
    /// The box's own sides are faces 0 to 5: twice the axis, plus one for the high side.
    static constexpr int kBoxFaces = 6, kMostFaces = 64;

    struct Edge {
        Vec3 a, b;
        /// The faces that meet in it.
        std::uint8_t left, right;
    };

    explicit Polytope(const Box& box);
    Polytope(const Polytope& other) { *this = other; }
    Polytope& operator=(const Polytope& other) {
        if (this != &other) std::copy_n(other.begin(), size_ = other.size_, storage_.edges);
        return *this;
    }

    /// Keeps the part inside `plane`, and gives the new face that number. Returns whether anything is left.
    bool clip(const Plane& plane, int face);
    /// Makes six faces from `first_face` on. `box` is in the space that `map` leads to.
    bool clip(const Box& box, const Transform& map, int first_face);

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Edge* begin() const { return storage_.edges; }
    [[nodiscard]] const Edge* end() const { return storage_.edges + size_; }

    /// A bit for each face that it has.
    [[nodiscard]] std::uint64_t faces() const;
    [[nodiscard]] Box bounds() const;
    /// The mean of the corners.
    [[nodiscard]] Vec3 centre() const;
    /// The corner with the highest `score(Vec3)`. It must not be empty.
    template <class Score>
    [[nodiscard]] Vec3 best_corner(Score&& score) const {
        Vec3 best;
        double highest = -kHuge;
        for (const Edge& edge : *this) {
            for (const Vec3& corner : {edge.a, edge.b}) {
                if (const double value = score(corner); value > highest) {
                    best = corner;
                    highest = value;
                }
            }
        }
        return best;
    }

private:
    /// Three edges meet in each corner, so Euler's formula bounds their number.
    static constexpr int kCapacity = 3 * kMostFaces;

    union Storage {
        Storage() {}  // NOLINT(modernize-use-equals-default): a defaulted one would clear the storage
        Edge edges[kCapacity];
    } storage_;
    int size_ = 0;
};

}  // namespace navbake
