#pragma once
// Checks a baked walk surface against the source triangles, by means that share nothing with the baker.

#include "format/layer.hpp"

namespace navbake::test {

struct Audit {
    /// Square metres, seen from above.
    double area = 0;
    std::size_t samples = 0;
    /// Samples with no floor under them, and samples where a triangle enters the agent's cylinder.
    std::vector<Vec3> floorless, cramped;
    /// Metres between the surface and the floor, at the samples inside polygons, in ascending order.
    std::vector<double> height_errors;
    /// Polygons that are not convex, whose detail does not cover them, or whose neighbours do not link back.
    int malformed = 0;

    [[nodiscard]] double height_error(double share) const {
        return height_errors[std::size_t(share * double(height_errors.size() - 1))];
    }
};

/// Samples about `count` points evenly by area, as many along the edges of its triangles, and every corner.
[[nodiscard]] Audit audit(const format::Layer& layer, std::span<const Triangle> source, std::size_t count);

/// Checks these points alone, for this agent.
[[nodiscard]] Audit audit(std::span<const Vec3> points, const Agent& agent, std::span<const Triangle> source);

}  // namespace navbake::test
