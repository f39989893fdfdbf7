#include "format/joins.hpp"
#include "geometry/footprint.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// In metres. The surface is up to this far below a level floor, so even an agent that cannot climb has this step.
constexpr double kLeastClimb = 0.03;

}  // namespace

std::vector<Triangle> obstacles_of(const scene::Scene& scene) {
    std::vector<Triangle> triangles = scene.triangles;
    for (const scene::Volume& volume : scene.blocked_volumes)
        triangles.insert(triangles.end(), volume.triangles.begin(), volume.triangles.end());
    return triangles;
}

bool is_clear(const TriangleSource& obstacles, std::span<const Vec3> polygon, HeightRange band, double radius) {
    const Polygon footprint(polygon);
    Box box = footprint.bounds().grown(radius);
    box.lo.y = band.lo;
    box.hi.y = band.hi;
    bool clear = true;
    obstacles(box, [&](const Triangle& triangle) {
        if (!clear) return;
        const Polygon part = between_heights(triangle, band.lo, band.hi);
        clear = part.empty() || footprint_distance(footprint, part) >= radius;
    });
    return clear;
}

bool has_room(const TriangleSource& obstacles, const Join& jump, const Agent& agent) {
    const format::Arc a = format::arc_of(jump.kind, jump.start_a, jump.end_a, agent);
    const format::Arc b = format::arc_of(jump.kind, jump.start_b, jump.end_b, agent);
    const double climb = std::max(agent.climb, kLeastClimb) + tolerance::kNegligible;
    const double height = agent.height - kLeastClimb, radius = std::max(agent.radius, tolerance::kNegligible);
    for (std::size_t i = 1; i < a.size(); ++i) {
        const std::array feet{a[i - 1], b[i - 1], b[i], a[i]};
        const Box bounds = Polygon(feet).bounds();
        if (!is_clear(obstacles, feet, {bounds.lo.y + climb, bounds.hi.y + height}, radius)) return false;
    }
    return true;
}

}  // namespace navbake::walk
