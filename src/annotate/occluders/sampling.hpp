#pragma once
// What the searches for occluders on the ground and in flight share.

#include "format/types.hpp"
#include "geometry/triangle.hpp"

namespace navbake::annotate {

/// In cells: how far behind a wall, beyond the radius, navigable space is looked for. Behind a sheet it begins within
/// the first, which is the most that a wall is moved in by.
constexpr double kSheetDepth = 1.5, kWallDepth = 4;

/// The sides of a triangle from which a point snaps through it. The back is most often the inside of a solid or the
/// outside of the level, and counts only where navigable space lies on both sides.
struct Leaks {
    bool front = false, back = false;

    [[nodiscard]] bool both() const { return front && back; }

    void add_occluders(const Triangle& triangle, std::vector<Triangle>& occluders) const {
        if (front) occluders.push_back(triangle);
        if (back) occluders.push_back({triangle[0], triangle[2], triangle[1]});
    }
};

/// A triangle of under four square cells hides too little to be worth its bytes.
[[nodiscard]] inline bool is_too_small(Vec3 area_normal, const Agent& agent) {
    constexpr double kLeastArea = 4;
    const double least = 2 * kLeastArea * agent.cell * agent.cell;
    return length_squared(area_normal) < least * least;
}

[[nodiscard]] inline int samples_along(double metres, const Agent& agent, int most) {
    constexpr double kCellsApart = 4;
    return std::clamp(ceil_to_int(metres / (kCellsApart * agent.cell)), 1, most);
}

/// In an order that is not that of the source, and each once.
[[nodiscard]] inline std::vector<Triangle> joined(std::span<const std::vector<Triangle>> batches) {
    std::vector<Triangle> all;
    for (const std::vector<Triangle>& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

}  // namespace navbake::annotate
