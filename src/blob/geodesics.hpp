#pragma once

#include "blob/model.hpp"

namespace navbake::blob {

/// Measures true distances on foot, seen from above, over a walk layer that places each piece once. It passes windows
/// from polygon to polygon, and drops those that a vertex beats (Chen and Han, 1990; Xin and Wang, 2009).
///
/// Its points are the vertices of all frames in order, and then samples of the joins. A join is crossed only at those,
/// and both ways.
class Geodesics {
public:
    static constexpr double kUnreached = std::numeric_limits<double>::infinity();

    explicit Geodesics(const Layer& layer);

    /// To each point. Any number of threads may call it.
    [[nodiscard]] std::vector<double> distances_from(std::uint32_t point) const;
    /// The same along edges and joins alone, which is quick and too long.
    [[nodiscard]] std::vector<double> edge_distances_from(std::uint32_t point) const;
    /// A point of the component that has the most.
    [[nodiscard]] std::uint32_t mainland() const;

private:
    class Flood;
    static constexpr std::uint32_t kNone = UINT32_MAX;

    /// An edge of a polygon, from `right` to `left` as seen from inside.
    struct Edge {
        std::uint32_t right = 0, left = 0;
        /// The polygon beyond it.
        std::uint32_t next = kNone;
    };

    /// Calls `visit(a, b)` for pairs of points that are enough to connect all that are connected.
    template <class Visit>
    void for_each_pair(Visit&& visit) const;

    std::vector<Vec3> points_;
    /// The points from this one on are samples. Each even one after it is joined to the next.
    std::uint32_t first_sample_ = 0;
    /// By polygon.
    Lists<Edge> edges_;
    Lists<std::uint32_t> samples_;
    /// By point: the polygons that a way goes on into after a bend there. There are none in open ground.
    Lists<std::uint32_t> fans_;
    /// By point: the far ends of the walls that meet there.
    Lists<std::uint32_t> walls_;
    /// By point: its pairs.
    Lists<std::uint32_t> neighbours_;
};

}  // namespace navbake::blob
